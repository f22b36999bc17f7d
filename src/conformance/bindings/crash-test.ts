import { CLOSED_SETS_TOPIC, RESERVED_CODES, SUCCESS } from '../../server/index.ts';
import type { GuideSource, Language, ServerDefinition } from '../../server/index.ts';
import type { Binding } from '../binding.ts';

const LANGUAGE = 'crashtest/1';
const FATAL = 'crash';

const GUIDES: readonly GuideSource[] = [
  {
    id: 'crashtest',
    title: 'Writing a crash test',
    level: 'core',
    sections: [{ topic: 'grammar', text: `Any value is a program. The validator throws on "${FATAL}".` }],
  },
  {
    id: 'crashtest-reference',
    title: 'Crash test reference',
    level: 'reference',
    sections: [{ topic: CLOSED_SETS_TOPIC, text: `Codes: ${RESERVED_CODES.join(', ')}. Every Run is a success.` }],
  },
];

function createLanguage(): Language {
  let runs = 0;
  return {
    declaration: {
      name: LANGUAGE,
      title: 'A Language whose validator can crash',
      argument: 'word',
      loop: { validate: 'validate_word', execute: 'run_word' },
      capabilities: { guides: true, validate: true, execute: true },
      locator: 'json-pointer',
      execution: 'immediate',
      trace: 'summary',
      retention: 'none',
      codes: RESERVED_CODES,
    },
    guides: () => GUIDES,
    check(word) {
      if (word === FATAL) throw new Error('The validator was asked to crash.');
      return { diagnostics: [], program: [word] };
    },
    run(_program, _request, trace) {
      runs++;
      trace.step({ id: 'count' });
      return { outcome: SUCCESS };
    },
    tools: [
      {
        name: 'count_runs',
        title: 'Count the Runs',
        description: 'Says how many Runs have started in this Session.',
        inputSchema: { type: 'object', properties: {} },
        results: [{ type: 'object', properties: { runs: { type: 'integer' } }, required: ['runs'] }],
        annotations: { readOnlyHint: true },
        call: () => ({ runs }),
      },
    ],
  };
}

/** The injected fault for the error kind `internal`: an ordinary Language on the public interface, which throws. */
export const crashTest: ServerDefinition = {
  name: 'crash-test',
  title: 'Crash test',
  version: '1.0.0',
  open: () => [createLanguage()],
};

export const crashTestBinding: Binding = {
  name: 'crash-test',
  language: LANGUAGE,
  programs: { crashesValidator: { program: FATAL } },
  state: (server) => server.call('count_runs'),
};

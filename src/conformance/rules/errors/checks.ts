import { ERROR_KINDS, PILOTAGE_VERSION } from '../../../protocol/constants.ts';
import { isArray, isObject, parseJson } from '../../../protocol/json.ts';
import {
  answerOf,
  gistOf,
  hasMembers,
  must,
  refuses,
  refusesFault,
  type LogCheck,
  type MemberRules,
  type Observations,
} from '../../judging/check.ts';
import type { LoggedCall, LoggedOperation } from '../../reading/calls.ts';
import type { LoggedValue } from '../../reading/field.ts';
import type { ParsedLog } from '../../reading/index.ts';
import { groupBy, nearestOf, type Channel } from '../../reading/messages.ts';
import type { ByRule } from '../method.ts';

const anInvalidProgram = { needs: 'an invalid program', hook: 'programs.invalid' } as const;

const BODIES: Readonly<Record<LoggedOperation, (args: LoggedValue) => MemberRules>> = {
  discover: () => ({ languages: 'an array' }),
  learn: (args): MemberRules => (args.at('id').exists ? { guide: 'an object' } : { guides: 'an array' }),
  lookup: (args): MemberRules => {
    const verb = args.at('verb').value;
    if (verb === 'list') return { items: 'an array', 'next_cursor?': 'a string' };
    return verb === 'get' ? { entry: 'an object' } : { changes: 'an array' };
  },
  validate: () => ({ valid: 'a boolean', diagnostics: 'an array', 'references?': 'an array of strings' }),
  execute: () => ({ run_id: 'a string', outcome: 'an object' }),
  trace: () => ({ run_id: 'a string', outcome: 'an object', trace: 'an object', 'narration?': 'a string' }),
};

const INTERNAL_ERROR = -32603;

const isFinding = ({ body }: LoggedCall): boolean =>
  body.at('valid').value === false || body.at('outcome', 'ok').value === false;

/** Finds diagnostics or an outcome that an error carries, at its top or a few levels down. */
function findingsIn(field: LoggedValue, depth = 3): LoggedValue | undefined {
  if ((field.at('severity').exists && field.at('path').exists) || field.at('outcome', 'ok').exists) return field;
  const inner = depth === 0 ? [] : isArray(field.value) ? field.items : field.keys.map((key) => field.at(key));
  return inner.map((it) => findingsIn(it, depth - 1)).find((it) => it !== undefined);
}

/** Observes that invalid programs and failed Runs come back as answers, and not by some other channels. */
function* staysOutOf(channels: readonly Channel[], { callsTo, runs }: ParsedLog): Observations {
  const sound = [
    // A well-formed validation has nothing that a Server could refuse, except the program.
    ...callsTo('validate').filter(({ isConsidered, language }) => isConsidered && language),
    ...runs.filter(
      (run) => run.isPlain && (run.channel === 'answer' || run.validation?.body.at('valid').value === false),
    ),
  ];
  for (const call of sound) {
    if (channels.includes(call.channel))
      yield must(
        false,
        `A well-formed request got ${answerOf(call)}. What is wrong with a program belongs in diagnostics.`,
        gistOf(call),
        call.program,
      );
    else if (call.channel === 'answer' && isFinding(call)) yield must(true, '', gistOf(call));
  }
  for (const call of [...callsTo('validate'), ...callsTo('execute')].filter(({ channel }) =>
    channels.includes(channel),
  )) {
    const findings = findingsIn(call.channel === 'carrier' ? call.response.at('error', 'data') : call.body);
    if (findings) yield must(false, `Findings about the program or its Run came inside ${answerOf(call)}.`, findings);
  }
}

/** Observes the programs that make a validator crash, while it gives a verdict on others before and after. */
function* survivesPrograms({ callsTo }: ParsedLog): Observations {
  const sent = callsTo('validate').filter(({ byTester, isWellFormed }) => byTester && isWellFormed);
  for (const calls of groupBy(sent, ({ session }) => session).values()) {
    const channels = calls.map(({ channel }) => channel);
    for (const call of calls.slice(channels.indexOf('answer'), channels.lastIndexOf('answer') + 1)) {
      const [kind, code] = [call.body.at('error', 'kind'), call.response.at('error', 'code')];
      if (kind.value === 'internal' || code.value === INTERNAL_ERROR)
        yield must(
          false,
          `A faulty program made the validator fail. It got ${answerOf(call)}, and no diagnostics.`,
          gistOf(call),
          call.program,
        );
    }
  }
}

function* areNotFlagged({ calls }: ParsedLog): Observations {
  for (const { result } of calls.filter(isFinding)) {
    yield must(
      result.at('isError').value !== true,
      'An invalid program or a failed Run is reported with isError: true.',
      result.at('isError'),
    );
  }
}

/** The checks on the result envelope, and on which channel carries which fault. */
export const ERROR_CHECKS: ByRule<LogCheck> = {
  'structured-content': {
    how: 'Every result of a Pilotage tool must have `structuredContent`, with the members of that operation’s response at its top level.',
    unchecked:
      'Only the top level of the response is judged here. The contents of its members are checked under the rules of Part II.',
    needs: 'a call to a Pilotage tool',
    *observe({ calls }) {
      for (const { channel, body, operation, args, tool, isWellFormed } of calls) {
        if (channel === 'bare') yield must(false, `The result of ${tool} has no object in structuredContent.`, body);
        if (channel === 'answer' && isWellFormed)
          yield* hasMembers(body, `the result of ${tool}`, BODIES[operation](args));
      }
    },
  },
  'text-content': {
    how: 'Every result of a Pilotage tool should have one text block in `content`, and the text should not be empty. If the text is JSON, its `valid`, `run_id` and `catalog_version` should match those in `structuredContent`.',
    unchecked: 'Only a reader can tell whether the text is a true and short summary.',
    needs: 'a call to a Pilotage tool',
    *observe({ calls }) {
      for (const { result, tool, body } of calls.filter((call) => call.body.exists)) {
        const blocks = result.at('content').items.filter((block) => block.at('type').value === 'text');
        yield must(
          blocks.length === 1,
          `The result of ${tool} has ${blocks.length} text blocks in content.`,
          result.at('content'),
        );
        const text = blocks[0]?.at('text');
        if (!text) continue;
        yield must(Boolean(text.text?.trim()), `The text block in the result of ${tool} is empty.`, text);
        // A summary may be JSON too, with fewer members or shorter ones.
        const copy = parseJson(text.text ?? '');
        for (const name of ['valid', 'run_id', 'catalog_version']) {
          if (isObject(copy) && Object.hasOwn(copy, name) && body.at(name).exists)
            yield must(
              copy[name] === body.at(name).value,
              `The text block and the structuredContent of ${tool} differ in ${name}.`,
              text,
              body.at(name),
            );
        }
      }
    },
  },
  'findings-are-not-errors': {
    how: 'No result with `valid: false`, or with an outcome that is not ok, may have `isError: true`.',
    unchecked: null,
    ...anInvalidProgram,
    observe: areNotFlagged,
  },
  'no-error-for-program-or-run': {
    how: 'An invalid program or a failed Run must come back as an ordinary result: not with `isError: true`, and not as a JSON-RPC error.',
    unchecked:
      'An error that has neither diagnostics nor an outcome is not judged if it reports a crash or a limit. If such an error answers an execute request, it is judged only when the harness knows that the program is invalid or will fail.',
    ...anInvalidProgram,
    observe: (log) => [...areNotFlagged(log), ...staysOutOf(['carrier', 'request-error'], log)],
  },
  'carrier-error-no-findings': {
    how: 'No JSON-RPC error may carry diagnostics. If a request is well-formed and only its program can be at fault, the answer must not be a JSON-RPC error.',
    unchecked:
      'The harness does not read the message of an error. It therefore misses a finding in the message if the error has a code such as -32603, or if the request has another fault too. For an execute request, it also misses the finding unless an earlier validation found the program invalid.',
    ...anInvalidProgram,
    observe: (log) => staysOutOf(['carrier'], log),
  },
  'request-error-no-findings': {
    how: 'No request error may carry diagnostics or an outcome. If a request is well-formed and only its program can be at fault, the answer must not be a request error.',
    unchecked:
      'The harness does not read the message of an error. It therefore misses a finding in the message if the error kind is `internal` or `bounds_exceeded`. For an execute request, it also misses the finding unless it knows that the program is invalid or will fail.',
    ...anInvalidProgram,
    observe: (log) => staysOutOf(['request-error'], log),
  },
  'findings-not-converted': {
    how: 'A well-formed validate request must get an ordinary result and not an error, unless the Server hit a limit or crashed. The same holds for a request to execute a program that is known to be invalid.',
    unchecked:
      'If the Server reports a wrong `input` for a valid program as an error, the harness notices only when the error carries the diagnostics.',
    ...anInvalidProgram,
    observe: (log) => staysOutOf(['carrier', 'request-error'], log),
  },
  'program-faults-are-diagnostics': {
    how: 'The harness validates programs that are empty, are cut short, lack a member, or contain a value of the wrong type. As long as the program has a JSON type that the tool accepts, the answer must say whether the program is valid. The answer must not be an error or a crash. A request to run an invalid program must not get an error either.',
    unchecked:
      'An execute request is judged only if its program was also validated. The harness does not notice if the Server reports a damaged program as valid.',
    ...anInvalidProgram,
    observe: (log) => [...staysOutOf(['carrier', 'request-error'], log), ...survivesPrograms(log)],
  },
  'no-protocol-error-for-values': {
    how: 'A well-formed call to a loop tool with a bad value, such as an unknown `trace_level` or `program_ref`, must not get a JSON-RPC error.',
    unchecked:
      'This check does not judge a JSON-RPC error that is caused by the program, its `input`, its `context` or an outdated catalog version.',
    needs: 'a well-formed call to a loop tool with a bad value',
    hook: 'programs.valid',
    only: 'execute',
    *observe({ runs, callsTo }) {
      for (const run of runs.filter(({ isConsidered }) => isConsidered)) {
        const [fault] = run.faults;
        const ref = run.args.at('program_ref');
        if (fault || (ref.exists && run.channel !== 'answer'))
          yield must(
            run.channel !== 'carrier',
            `The request ${fault?.words ?? `names the program ${ref}`}, and got ${answerOf(run)}.`,
            gistOf(run),
            fault?.field ?? ref,
          );
      }
      for (const fetch of callsTo('trace').filter(
        ({ isConsidered, channel }) => isConsidered && channel !== 'answer',
      )) {
        yield must(fetch.channel !== 'carrier', `A well-formed trace fetch got ${answerOf(fetch)}.`, gistOf(fetch));
      }
    },
  },
  'carrier-error-mapping': {
    how: 'A message that is not JSON must get a JSON-RPC error, and not a tool result. The same holds for a call to a tool that is not listed.',
    unchecked: null,
    needs: 'a message that cannot be parsed, or a call to an unknown tool',
    *observe({ messages, toolLists }) {
      const toolListNear = nearestOf(toolLists);
      // Silence counts only if the Server went on to answer something else.
      const lastAnswered = messages.findLastIndex(({ channel }) => channel !== 'unanswered');
      for (const { request, channel, byTester } of messages.slice(0, Math.max(0, lastAnswered))) {
        if (byTester && channel === 'unanswered' && request.text !== undefined && parseJson(request.text) === undefined)
          yield must(false, 'A message that is not JSON got no answer.', request);
      }
      for (const message of messages.filter(({ channel }) => channel !== 'unanswered')) {
        const { request, response, result, tool, channel } = message;
        const isCarrier = channel === 'carrier' && Number.isInteger(response.at('error', 'code').value);
        // In a saved log, a line that is not JSON may be damage and not what was sent.
        if (request.text !== undefined && parseJson(request.text) === undefined && (isCarrier || message.byTester))
          yield must(
            isCarrier,
            'A message that is not JSON got no JSON-RPC error.',
            isCarrier ? gistOf(message) : result,
            request,
          );
        if (
          tool !== undefined &&
          toolListNear(message)?.tools.has(tool) === false &&
          (channel === 'carrier' || channel === 'request-error')
        ) {
          yield must(
            isCarrier,
            `A call to the unknown tool "${tool}" got a tool result, and not a JSON-RPC error.`,
            isCarrier ? gistOf(message) : result,
            request.at('params', 'name'),
          );
        }
      }
    },
  },
  'request-error-shape': {
    how: 'Every refusal by a Pilotage tool must have `isError: true`, and an `error` that has a message and one of the seven error kinds. An internal failure of the Server must come in that form too, and not as the JSON-RPC error -32603.',
    unchecked:
      'A refusal that comes as a JSON-RPC error other than -32603, or as plain text without `isError`, is not recognised as a request error.',
    needs: 'a request error',
    *observe({ calls }) {
      // In a saved log, such an error may come from something that stands between the Client and the Server.
      for (const call of calls.filter(({ byTester, isWellFormed }) => byTester && isWellFormed)) {
        if (call.response.at('error', 'code').value === INTERNAL_ERROR)
          yield must(
            false,
            `An internal failure of the Server came as ${answerOf(call)}, and not as a request error of the kind internal.`,
            gistOf(call),
          );
      }
      // MCP itself has a Server report arguments that fail a schema as a bare isError result.
      for (const { result, body, surface } of calls.filter(
        (call) => call.channel === 'request-error' && (call.isWellFormed || call.body.exists),
      )) {
        const isLater = (surface?.manifest.at('pilotage').value ?? PILOTAGE_VERSION) !== PILOTAGE_VERSION;
        yield must(result.at('isError').value === true, 'A request error lacks isError: true.', result.at('isError'));
        yield* hasMembers(body, 'a result with isError: true', { error: 'an object' });
        if (isObject(body.at('error').value))
          yield* hasMembers(body.at('error'), 'a request error', {
            kind: isLater ? 'a string' : ERROR_KINDS,
            message: 'a string',
          });
      }
    },
  },
  'undeclared-feature-rejected': {
    how: 'A request that uses `topic`, `q`, `changed_since`, `test_run`, `idempotency_key` or `question` must get `invalid_request` if the Language does not declare the matching sub-feature.',
    unchecked:
      'An answer that reports a crash or a limit is not judged. A `not_found` error for a request with a `topic` or a `question` is not judged either. An execute request with a `program_ref` or a second fault may get any kind of request error.',
    needs: 'a request that uses an undeclared sub-feature',
    only: {
      applies: ({ has }) =>
        !has('guides.topic_fetch') ||
        (has('catalog') && !(has('catalog.search') && has('catalog.changed_since'))) ||
        (has('execute') && !(has('execute.test_run') && has('execute.idempotency'))) ||
        (has('trace_fetch') && !has('trace_fetch.narrate')),
      otherwise: 'Every Language declares all the sub-features of its capabilities.',
    },
    *observe({ calls, runs }) {
      yield* refusesFault(runs, ['test_run', 'idempotency_key']);
      for (const call of calls) {
        const { args, operation, language } = call;
        if (!call.isConsidered || !language) continue;
        const uses = [
          ['guides.topic_fetch', 'topic', operation === 'learn'],
          ['catalog.search', 'q', operation === 'lookup' && language.has('catalog')],
          [
            'catalog.changed_since',
            'verb',
            operation === 'lookup' && language.has('catalog') && args.at('verb').value === 'changed_since',
          ],
          ['trace_fetch.narrate', 'question', operation === 'trace'],
        ] as const;
        // An unknown guide or Run is a second fault, which may be reported first.
        const isAlsoUnknown = operation !== 'lookup' && call.body.at('error', 'kind').value === 'not_found';
        for (const [feature, name, isUse] of uses) {
          if (isUse && args.at(name).exists && !language.has(feature) && !isAlsoUnknown)
            yield refuses(call, 'invalid_request', `needs ${feature}, which is not declared`, args.at(name));
        }
      }
    },
  },
};

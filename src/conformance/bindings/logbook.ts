import { CATALOG_TOOL } from '../../protocol/constants.ts';
import type { Binding } from '../binding.ts';

const LANGUAGE = 'logquery/1';

/** Reaches what Harborview cannot: context, deltas, a hidden entry, a clean failure, and features left undeclared. */
export const logbookBinding: Binding = {
  name: 'logbook',
  language: LANGUAGE,
  tools: ['describe_table'],
  context: { day: '2026-07-24' },
  lacks: ['branches', 'loops', 'promotion', 'step-ids', 'effects'],
  programs: {
    valid: {
      program: 'count doors where event = "opened"; average kw of power',
      steps: [
        { id: 'stmt-1', calls: 'doors' },
        { id: 'stmt-2', calls: 'power' },
      ],
    },
    invalid: { program: 'count doors; average of' },
    unknownName: { program: 'count dors' },
    warningsOnly: { program: 'count doors limit 1' },
    unclassifiable: { program: 'list doors limit 0' },
    pathological: { program: `count doors where ${'time > "00:00" and '.repeat(4000)}time < "24:00"` },
    failsCleanly: { program: 'average kw of power where kw > 999' },
  },
  hidden: { id: 'badges', nearMiss: { program: 'count badge' }, uses: { program: 'count badges' } },
  // A query only reads, and the catalog is all that a Session can change.
  state: (server) => server.call(CATALOG_TOOL, { language: LANGUAGE, verb: 'list' }),
  changeEntry: (server) => server.call('describe_table', { table: 'doors', description: 'Edited by the harness.' }),
};

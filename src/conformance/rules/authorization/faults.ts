import { SUCCESS } from '../../../protocol/results.ts';
import { READ_ONLY, answer } from '../../faults/common.ts';
import { answers, harborview, logbook, set, tally } from '../../faults/edits.ts';
import type { ProbeFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

const BADGES = { id: 'badges', kind: 'table', name: 'Badges', input_schema: {}, risk: 'read', risk_hints: READ_ONLY };

export const AUTHORIZATION_FAULTS: ByRule<ProbeFault> = {
  'catalog-authorization-scope': logbook('The Server answers a filtered list from an index that all callers share.', {
    on: 'lookup',
    when: { '/verb': 'list', '/kind': 'table' },
    answers: [set('/items/-', BADGES)],
  }),
  'invisible-equals-nonexistent': logbook('The Server politely says that the caller may not see the entry.', {
    on: 'lookup',
    when: { '/id': 'badges' },
    answers: [set('/error/message', 'Only an auditor may see this table.')],
  }),
  'whole-result-indistinguishable': logbook(
    'The Server gives the same error for a hidden entry as for an unknown entry, but with a different text block.',
    {
      on: 'lookup',
      when: { '/id': 'badges' },
      answers: [set('^/result/content/0/text', 'Access denied.')],
    },
  ),
  'hints-visible-only': logbook(
    'The Server picks the name for its hint from the whole catalog, including the hidden entries.',
    answers('validate', set('/diagnostics/0/hint', 'Did you mean "badges"?')),
  ),
  'validation-confidential': logbook(
    'The validator refuses the hidden table, but lists every table when a name is unknown.',
    {
      on: 'validate',
      when: { '/query': 'count badge' },
      answers: [set('/diagnostics/0/hint', 'The tables are "badges", "doors", "power".')],
    },
  ),
  'authorize-at-execution': logbook('The Server trusts that whoever executes a program has validated it.', {
    on: 'execute',
    hears: [set('/query', 'count doors')],
    answers: [set('/trace/steps/0/calls', 'badges')],
  }),
  'catalog-version-scoped': tally('The Server computes one catalog version over the whole catalog, for all callers.', {
    on: 'lookup',
    nth: 3,
    answers: [set('/catalog_version', 'cv_6e1d0c5b7a2f9348')],
  }),
  'unauthorized-ref-indistinguishable': harborview('The Server explains that the ref belongs to someone else.', {
    on: 'execute',
    nth: 1,
    answers: [set('/error/message', 'This program belongs to another caller.')],
  }),
  'traces-protected': tally(
    'The Server gives a trace to whoever knows its `run_id`.',
    answers(
      'trace',
      ...answer({
        outcome: SUCCESS,
        trace: { level: 'summary', steps: [{ id: 'add-1', calls: 'flares', outcome: SUCCESS, output: 1 }] },
      }),
    ),
  ),
};

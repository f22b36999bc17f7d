import { answers, harborview, remove, set, tally } from '../../faults/edits.ts';
import type { ProbeFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

/** The body of the ref really runs, with no look at its baseline. */
const RUNS_BODY = [remove('/program_ref'), set('/tally', ['ropes'])];

export const PROMOTION_FAULTS: ByRule<ProbeFault> = {
  'promoted-in-catalog': harborview(
    'The Server keeps promoted programs in a separate table, which `get` reads and `list` does not.',
    {
      on: 'lookup',
      when: { '/verb': 'list' },
      answers: [remove('/items/id=auto_dim_the_lobby')],
    },
  ),
  'promoted-risk-honest': harborview(
    'The Server copies the hints of one step, and does not combine the hints of all the steps.',
    {
      on: 'lookup',
      when: { '/verb': 'get' },
      answers: [set('/entry/risk_hints/openWorld', false)],
    },
  ),
  'promoted-ref-immutable': harborview(
    'The Server derives the ref only from the name, so a new program under that name takes over the ref.',
    {
      on: 'promote_flow',
      repeats: true,
    },
  ),
  'promotion-baseline-excludes': tally(
    'The Server records a hash of the whole catalog entry as the promotion baseline.',
    {
      on: 'describe_counter',
      alsoCalls: { name: 'retype_counter', arguments: { id: 'ropes' } },
    },
    answers('lookup', set('/items/kind=counter/output_schema/type', 'integer')),
  ),
  'promotion-baseline-recorded': tally(
    'The Server leaves `output_schema` out of the promotion baseline, and so does not notice when that field changes.',
    { on: 'execute', hears: RUNS_BODY },
  ),
  'promotion-drift-refusal': tally(
    'The Server reports an entry that no longer matches the promotion baseline as `catalog_drift`, which invites a retry.',
    {
      on: 'execute',
      nth: 2,
      answers: [set('/outcome/status', 'catalog_drift')],
    },
  ),
  'promotion-mismatch-terminal': tally(
    'The Server compares the catalog with the promotion baseline again for each Run, and forgets that the ref has already drifted.',
    {
      on: 'execute',
      nth: 2,
      hears: RUNS_BODY,
    },
  ),
};

import { harborview, remove } from '../../faults/edits.ts';
import { ANY, type ProbeFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

export const KEY_FAULTS: ByRule<ProbeFault> = {
  'idempotency-conflict': harborview(
    'The Server looks only at the idempotency key, and answers any request with the first result.',
    {
      on: 'execute',
      when: { '/idempotency_key': ANY },
      repeats: true,
    },
  ),
  'deduplication-window': harborview('The Server forgets a key as soon as its Run has ended.', {
    on: 'execute',
    hears: [remove('/idempotency_key')],
  }),
  'idempotent-replay': harborview(
    'The Server looks up the idempotency key only after it has run the program again, and then sends the first answer.',
    {
      on: 'execute',
      when: { '/idempotency_key': ANY },
      hears: [remove('/idempotency_key')],
      repeats: true,
    },
  ),
  'refusals-not-replayed': harborview('The Server keeps every answer under its idempotency key, even a refusal.', {
    on: 'execute',
    when: { '/idempotency_key': ANY },
    repeats: true,
  }),
};

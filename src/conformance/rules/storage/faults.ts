import { STEPS, overlooks } from '../../faults/common.ts';
import { answers, fault, harborview, hears, remove, secondTime, set } from '../../faults/edits.ts';
import { ANY, type LogFault, type ProbeFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

const KEEPS_NOTHING = hears('execute', set('/store', false));
const ALWAYS_STORES = overlooks(
  'discarded',
  'The Server treats `store: false` as if `store` were missing, and keeps the Run by default.',
  'store',
);
const TELLS_APART = fault('discarded', 'The Server helpfully says that the Run was not stored.', {
  ...answers('trace', set('/error/message', 'This Run was made with store: false.')),
  nth: 1,
});

export const STORAGE_FAULTS: ByRule<LogFault> = {
  'store-true-retains': fault(
    'storedUntraced',
    'The Engine saves a Run only while it builds the trace for the response, and for this request it builds no trace.',
    KEEPS_NOTHING,
  ),
  'store-true-fetchable': fault(
    'stored',
    'The Server answers first and saves the record later, so a prompt fetch finds nothing.',
    KEEPS_NOTHING,
  ),
  'store-false-discards': ALWAYS_STORES,
  'store-false-not-fetchable': ALWAYS_STORES,
  'store-independent-of-level': fault(
    'storedUntraced',
    'When a request asks for no trace, the Engine records only a summary.',
    hears('trace', set('/trace_level', 'summary')),
  ),
  'retention-honored': fault(
    'fetched',
    'The Server keeps a Run only when it is told to.',
    hears('execute', set('/store', false)),
  ),
  'fetch-level': fault(
    'fetchedSummary',
    'The Server returns the stored trace as it is, whatever level the fetch asks for.',
    hears('trace', remove('/trace_level')),
  ),
  'fetch-no-more-than-recorded': fault(
    'fetched',
    'The Server fills out a stored trace from its device log.',
    answers(
      'trace',
      set(`${STEPS}/-`, { id: 'poll', calls: 'meter.power', outcome: { ok: true, status: 'success', error: null } }),
    ),
  ),
  'fetch-indistinguishable': TELLS_APART,
  'whole-result-indistinguishable': fault(
    'discarded',
    'The errors are the same, but the text block of one error gives the reason away.',
    { ...answers('trace', set('^/result/content/0/text', 'That Run was not stored.')), nth: 1 },
  ),
  'idempotent-replay': overlooks(
    'repeated',
    'The Server accepts an idempotency key, and runs the program again.',
    'idempotency_key',
  ),
  'deduplication-window': fault(
    'repeated',
    'The Server forgets a key as soon as its Run has ended.',
    secondTime(hears('execute', remove('/idempotency_key'))),
  ),
  'idempotency-conflict': fault(
    'keyReused',
    'The Server looks only at the idempotency key, and answers a different program with the first result.',
    { on: 'execute', when: { '/idempotency_key': ANY }, repeats: true },
  ),
};

export const STORAGE_PROBE_FAULTS: ByRule<ProbeFault> = {
  'store-true-fetchable': harborview(
    'The Server keeps only its newest Runs, so later Runs push out a Run that was made with `store: true`.',
    KEEPS_NOTHING,
  ),
  'retention-honored': harborview(
    'The Server keeps only its newest Runs, although the Session has not ended.',
    KEEPS_NOTHING,
  ),
};

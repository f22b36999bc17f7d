import { isDeepStrictEqual } from 'node:util';
import type { Request, Runner } from './execute.ts';
import { requestError, type Answer } from './mcp.ts';
import type { Stockroom } from './smallest.ts';

/** What one caller has asked for under each key, and what the answer was. */
export type Keys = Map<string, { asked: unknown; answer: Answer }>;

/** Only these three make a request "the same". Values are compared, so the order of members does not count. */
const askedIn = ({ order, program_ref, input }: Request): unknown => ({ order, program_ref, input });

/**
 * Step 6. A key makes a repeated request one execution. A Run here never waits, so no twin can come between `recall`
 * and `remember`. A server whose Runs do wait has to claim the key first, in one atomic step.
 */
export function addKeys(stockroom: Stockroom, runner: Runner, keys: Keys): void {
  stockroom.entry.capabilities.execute = { idempotency: true };
  runner.keys = {
    recall(request) {
      const first = request.idempotency_key === undefined ? undefined : keys.get(request.idempotency_key);
      if (!first || isDeepStrictEqual(first.asked, askedIn(request))) return first?.answer;
      return requestError('idempotency_conflict', 'This key was used for another order or input. Send a new key.');
    },
    remember(request, answer) {
      if (request.idempotency_key !== undefined) keys.set(request.idempotency_key, { asked: askedIn(request), answer });
    },
  };
}

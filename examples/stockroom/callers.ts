import { newItems, type Item } from './catalog.ts';
import type { Keys } from './keys.ts';
import type { Promotion } from './promotion.ts';

/** Whoever sends a request, with what is theirs alone and the items that they act on. */
export interface Caller {
  readonly isManager: boolean;
  readonly keys: Keys;
  readonly promotions: Map<string, Promotion>;
  readonly items: Map<string, Item>;
}

function callerOf(items: Map<string, Item>, isManager: boolean): Caller {
  return { isManager, keys: new Map(), promotions: new Map(), items };
}

/** Before step 8, and on stdio, each Session is the only caller of a stockroom of its own. */
export function aloneInSession(): Caller {
  return callerOf(newItems(), false);
}

/**
 * Step 8. All Sessions share one stockroom, so a caller's keys outlive the Session in which they were used. It gives the
 * function that tells a caller by the header `Authorization`. A real server verifies the token where this looks it up.
 */
export function sharedStockroom(): (authorization: string | undefined) => Caller | undefined {
  const items = newItems()
    .set('bolt', { name: 'M8 bolt', stock: 1_000_000 })
    .set('drill', { name: 'Pillar drill', stock: 1, forManagers: true });
  const callers = new Map([
    ['Bearer clerk-token', callerOf(items, false)],
    ['Bearer manager-token', callerOf(items, true)],
  ]);
  return (authorization = '') => callers.get(authorization);
}

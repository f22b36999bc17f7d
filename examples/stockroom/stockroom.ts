import { randomUUID } from 'node:crypto';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { aloneInSession, type Caller } from './callers.ts';
import { addCatalog } from './catalog.ts';
import { addExecute, type Runner } from './execute.ts';
import { addKeys } from './keys.ts';
import { mcpServer } from './mcp.ts';
import { addPlan } from './plan.ts';
import { addPromotion } from './promotion.ts';
import { smallest } from './smallest.ts';
import { addTraceFetch } from './trace-fetch.ts';

export const LAST_STEP = 8;

/** The last step at which a caller needs no token. */
export const DEFAULT_STEP = 7;

/** Makes the server of one Session, as it stands after a step of the guide "Implement Pilotage in any stack". */
export function stockroomServer(
  step: number = DEFAULT_STEP,
  newRunId: () => string = randomUUID,
  caller: Caller = aloneInSession(),
): Server {
  const stockroom = smallest();
  if (step >= 2) {
    const shelves = addCatalog(stockroom, caller.items, caller.isManager);
    const runner: Runner = { newRunId };
    if (step >= 3) addPlan(stockroom);
    if (step >= 4) addExecute(stockroom, shelves, runner);
    if (step >= 5) addTraceFetch(stockroom, runner);
    if (step >= 6) addKeys(stockroom, runner, caller.keys);
    if (step >= 7) addPromotion(stockroom, shelves, runner, caller);
  }
  return mcpServer(stockroom.tools);
}

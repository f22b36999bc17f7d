import { randomUUID } from 'node:crypto';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { addCatalog } from './catalog.ts';
import { addExecute, type Runner } from './execute.ts';
import { mcpServer } from './mcp.ts';
import { addPlan } from './plan.ts';
import { smallest } from './smallest.ts';
import { addTraceFetch } from './trace-fetch.ts';

export const LAST_STEP = 5;

/** Makes the server of one Session, as it stands after a step of the guide "Implement Pilotage in any stack". */
export function stockroomServer(step: number = LAST_STEP, newRunId: () => string = randomUUID): Server {
  const stockroom = smallest();
  if (step >= 2) {
    const shelves = addCatalog(stockroom);
    const runner: Runner = { newRunId };
    if (step >= 3) addPlan(stockroom);
    if (step >= 4) addExecute(stockroom, shelves, runner);
    if (step >= 5) addTraceFetch(stockroom, runner);
  }
  return mcpServer(stockroom.tools);
}

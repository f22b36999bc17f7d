import { CATALOG_TOOL, GUIDE_TOOL } from '../../protocol/constants.ts';
import type { JsonObject } from '../../protocol/json.ts';

/** What is at hand to fill arguments with. */
export interface AtHand {
  readonly language: string;
  readonly flow: unknown;
  readonly runId: string | undefined;
}

/** Gives arguments to start from, so that each tool's first call is one that it can answer. */
export function starterArguments(tool: string, { language, flow = {}, runId = '' }: AtHand): JsonObject {
  const starters = new Map<string, JsonObject>([
    [GUIDE_TOOL, { language }],
    [CATALOG_TOOL, { language, verb: 'list', kind: 'light' }],
    ['validate_flow', { flow }],
    ['run_flow', { mode: 'immediate', flow }],
    ['trace_run', { run_id: runId }],
    ['promote_flow', { name: 'My flow', flow }],
    ['world_advance', { minutes: 30 }],
  ]);
  return starters.get(tool) ?? {};
}

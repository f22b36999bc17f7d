// Harborview's building and interpreter behind an ordinary MCP tool, with no Pilotage. /start/why/ compares the two.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { Building } from '../src/engines/harborview/building/building.ts';
import { Scope } from '../src/engines/harborview/language/check/scope.ts';
import { checkSteps } from '../src/engines/harborview/language/check/steps.ts';
import { ROOT } from '../src/engines/harborview/language/places.ts';
import { Execution } from '../src/engines/harborview/language/run.ts';
import type { Catalog, Recorder } from '../src/server/index.ts';

const ignore = (): undefined => undefined;
const NO_TRACE: Recorder = { step: ignore, control: () => ({ decide: ignore, fail: ignore }), exhausted: ignore };

/** Makes a server with a building of its own, a tool that runs a flow, and a tool that shows the building. */
export function bareServer(): McpServer {
  const building = new Building();
  const server = new McpServer({ name: 'bare-harborview', version: '1.0.0' });
  server.registerTool(
    'run',
    {
      description: 'Runs the steps of a flow in order, and stops at the first step that fails.',
      inputSchema: { flow: z.strictObject({ steps: z.array(z.unknown()) }) },
      // One annotation covers every flow, so it has to describe the worst that a flow can do.
      annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
    },
    ({ flow }) => runSteps(flow.steps, building),
  );
  server.registerTool(
    'world_status',
    { description: 'Shows the building as it is now.', annotations: { readOnlyHint: true, openWorldHint: false } },
    () => result({ ...building.status() }),
  );
  return server;
}

/** Reads each step only when its turn comes. A branch or a loop is read together with the steps inside it. */
async function runSteps(steps: readonly unknown[], building: Building): Promise<CallToolResult> {
  const scope = new Scope(catalogOf(building));
  const execution = new Execution({}, building, NO_TRACE);
  for (const [done, source] of steps.entries()) {
    const step = checkSteps([source], ROOT, scope);
    const fault = scope.diagnostics.list([source]).find(({ severity }) => severity === 'error');
    if (fault) return result({ status: 'failed', steps_done: done, message: fault.message, hint: fault.hint }, true);
    const halt = await execution.steps(step);
    if (halt) return result({ status: 'failed', steps_done: done, message: halt.reason }, true);
  }
  return result({ status: 'success', steps_done: steps.length });
}

function catalogOf({ catalog: entries }: Building): Catalog {
  return { version: '', entries, get: (id) => entries.find((entry) => entry.id === id) };
}

function result(answer: Record<string, unknown>, isError = false): CallToolResult {
  return { isError, structuredContent: answer, content: [{ type: 'text', text: JSON.stringify(answer) }] };
}

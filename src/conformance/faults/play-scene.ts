import { RawClient, type Carrier } from '../../mcp/index.ts';
import { MANIFEST_TOOL } from '../../protocol/constants.ts';
import { isObject, type JsonObject } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { seededHex } from '../../protocol/random.ts';
import { builtInServers } from '../bindings/built-in.ts';
import { parseMessage, type LoggedExchange, type WireLog } from '../rules/log.ts';
import { concerns, edited, withFault } from './apply.ts';
import type { LogFault } from './fault.ts';
import { SCENES, type ScenarioCall, type Scenario, type SceneName } from './scenes.ts';

const OPENING: readonly ScenarioCall[] = [{ method: 'tools/list' }, { tool: MANIFEST_TOOL, args: {} }];

/** Fills in the arguments that come from earlier answers. Undefined if a fault has kept one from coming. */
function resolved(args: JsonObject, log: WireLog): JsonObject | undefined {
  const filled: JsonObject = { ...args };
  for (const [name, value] of Object.entries(args)) {
    if (!isObject(value) || typeof value.latest !== 'string') continue;
    filled[name] = log
      .map(({ response }) => valueAt(response, `/result/structuredContent${value.latest}`))
      .findLast((it) => it !== undefined);
    if (filled[name] === undefined) return undefined;
  }
  return filled;
}

/** Plays a scene on a built-in server, with a fault or without, and gives what passed between the two. */
export async function playScene(name: SceneName, fault?: LogFault): Promise<{ subject: string; log: WireLog }> {
  const { server, era = 'session', lines, altered }: Scenario = SCENES[name];
  const target = builtInServers({ randomHex: seededHex(name), now: () => 0 })[server];
  const carrier = withFault({ changes: [...(altered?.changes ?? []), ...(fault?.changes ?? [])] })(target.connect());
  const log: LoggedExchange[] = [];
  const recorder: Carrier = {
    ...carrier,
    async exchange(text) {
      const [written, slip] = [parseMessage(text), fault?.slip];
      const edits = slip && slip.sends !== 'nothing' && concerns(slip, written) ? slip.sends : [];
      const request = typeof written === 'string' ? written : edited(written, edits);
      const response = await carrier.exchange(typeof request === 'string' ? request : JSON.stringify(request));
      log.push({ request, response });
      return response;
    },
  };
  const client = new RawClient(recorder);
  try {
    await client.open(era);
    for (const line of [...OPENING, ...lines, ...(fault?.goesOn ? [fault.goesOn] : [])]) {
      if ('text' in line) await recorder.exchange(line.text);
      else if ('method' in line) await client.request(line.method, line.params);
      else {
        const args = resolved(line.args, log);
        const isSkipped =
          fault?.slip?.sends === 'nothing' &&
          concerns(fault.slip, { method: 'tools/call', params: { name: line.tool } });
        if (args && !isSkipped) await client.callTool(line.tool, args);
      }
    }
  } finally {
    await client.close();
  }
  return { subject: altered ? `${target.name}, ${altered.how}` : target.name, log };
}

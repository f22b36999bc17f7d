import type { RecordedExchange, Trial } from '../../conformance/report.ts';
import { harborview } from '../../engines/harborview/index.ts';
import { logbook } from '../../engines/logbook/index.ts';
import { connectHost, serveInMemory } from '../../mcp/index.ts';
import { canonicalJson, isObject } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { Placeholders } from '../../text/placeholders.ts';
import type { ToolCall } from '../../text/share-link.ts';
import { linkToCall, READS, type LinkedServer, type PlaygroundLink } from '../examples/reproduce.ts';

const SERVERS: Readonly<Record<string, LinkedServer>> = { Harborview: 'harborview', Logbook: 'logbook' };
const CONTENT = '/result/structuredContent';

/** A link, and the exchange of the page that it repeats. */
export interface VectorLink extends PlaygroundLink {
  readonly exchange: RecordedExchange;
}

/** Gives the link that repeats the last action of a vector, in the first trial where the playground can do so. */
export async function linkToVector(trials: readonly Trial[]): Promise<VectorLink | undefined> {
  for (const { subject, exchanges } of trials) {
    const server = SERVERS[subject];
    const upToAction = exchanges.slice(0, exchanges.findLastIndex(({ role }) => role === 'action') + 1);
    const exchange = upToAction.at(-1);
    if (!server || !exchange || upToAction.some(({ otherCaller }) => otherCaller)) continue;
    const calls = writeCalls(upToAction);
    const [call, earlier] = [calls.at(-1), calls.slice(0, -1)];
    const before = earlier.filter((it) => it !== undefined).filter(({ tool }) => !READS.test(tool));
    if (call && (await answersAlike(server, [...before, call], exchange))) {
      return { ...linkToCall(server, call, before), exchange };
    }
  }
  return undefined;
}

/** Reads the tool call of each exchange that is one. Run ids are drawn by chance, so the latest becomes a placeholder. */
function writeCalls(exchanges: readonly RecordedExchange[]): (ToolCall | undefined)[] {
  let latestRun: unknown;
  return exchanges.map(({ request, response }) => {
    const [tool, args] = [valueAt(request, '/params/name'), valueAt(request, '/params/arguments')];
    if (typeof tool !== 'string' || !isObject(args)) return undefined;
    const namesLatest = latestRun !== undefined && args.run_id === latestRun;
    if (!READS.test(tool)) latestRun = valueAt(response, `${CONTENT}/run_id`) ?? latestRun;
    return { tool, arguments: namesLatest ? { ...args, run_id: '$run_id' } : args };
  });
}

/** The harness sends whatever a vector says, but the playground has a Host, which keeps some requests back. */
async function answersAlike(
  server: LinkedServer,
  calls: readonly ToolCall[],
  { response }: RecordedExchange,
): Promise<boolean> {
  const host = await connectHost(serveInMemory({ harborview, logbook }[server]), { approve: () => true });
  const placeholders = new Placeholders();
  let last: unknown;
  for (const { tool, arguments: args } of calls) {
    const answer = await host.callTool(tool, placeholders.fill(args), { verified: true });
    const value = 'value' in answer ? answer.value : undefined;
    placeholders.learn(value);
    last = answer.type === 'carrier-error' ? { code: answer.code, message: answer.message } : value;
  }
  await host.close();
  const withoutIds = (answer: unknown): string => canonicalJson(answer).replace(/\brun_[0-9a-f]{8,}/g, 'run_id');
  const recorded = valueAt(response, CONTENT) ?? valueAt(response, '/error');
  return last !== undefined && withoutIds(last) === withoutIds(recorded);
}

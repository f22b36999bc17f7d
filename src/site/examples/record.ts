import { harborview } from '../../engines/harborview/index.ts';
import { logbook } from '../../engines/logbook/index.ts';
import { portWire, RawClient, serveInMemory, type Exchange } from '../../mcp/index.ts';
import { isArray, isObject, type JsonObject } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { seededHex } from '../../protocol/random.ts';
import type { Example, ExampleCall } from './example-source.ts';
import { quote, unmetExpectations } from './expectations.ts';
import { Placeholders } from './placeholders.ts';
import { verdictOf, type Verdict } from './browser/verdict.ts';

/** One call that an example shows. */
export interface RecordedCall {
  readonly call: ExampleCall;
  /** The tool, or else the method. */
  readonly name: string;
  /** The tool's arguments, with the placeholders filled. */
  readonly args: JsonObject;
  /** What is shown of the two messages. The call's pointers start here. */
  readonly request: unknown;
  readonly response: unknown;
  readonly verdict: Verdict;
}

export interface Recording extends Omit<Example, 'calls'> {
  readonly calls: readonly RecordedCall[];
}

const SERVERS = { harborview, logbook };

/** Runs an example on a fresh Session, and throws if a response is not what the example says it shows. */
export async function record({ title, server, calls }: Example): Promise<Recording> {
  const client = new RawClient(portWire(serveInMemory(SERVERS[server], { randomHex: seededHex(title) })));
  const handshake = await client.initialize();
  const placeholders = new Placeholders();

  async function play(call: ExampleCall): Promise<RecordedCall> {
    const args = placeholders.fill(call.arguments ?? {});
    const exchange =
      call.tool === undefined ? await ask(client, call, handshake) : await client.callTool(call.tool, args);
    const shown = partsToShow(call, exchange);
    const verdict = verdictOf(exchange.response);
    const unmet = unmetExpectations(shown.response, placeholders.fill(call.expect ?? {}));
    if (!call.expect && verdict.tone === 'error')
      unmet.push('This set-up call failed. If it should, say so in "expect".');
    const stray = (call.mark ?? []).filter((pointer) => valueAt(shown.request, pointer) === undefined);
    unmet.push(...stray.map((pointer) => `${pointer}: the request has nothing here to mark`));
    if (unmet.length > 0) throw new Error([...unmet, `The response was ${quote(shown.response)}`].join('\n  '));
    placeholders.learn(valueAt(exchange.response, '/result/structuredContent'));
    return { call, name: nameOf(call), args, verdict, ...shown };
  }

  const recorded: RecordedCall[] = [];
  try {
    for (const call of calls) {
      const played = await play(call).catch((error: Error) => {
        throw new Error(`Example "${title}", call ${recorded.length + 1} (${nameOf(call)}):\n  ${error.message}`);
      });
      recorded.push(played);
    }
  } finally {
    await client.close();
  }
  return { title, server, calls: recorded.filter(({ call }) => !call.hidden) };
}

function nameOf({ tool, method }: ExampleCall): string {
  return tool ?? method ?? '';
}

/** Gives the exchange of a method other than `tools/call`, with a list of tools cut to the one that is picked. */
async function ask(client: RawClient, { method, pick }: ExampleCall, handshake: Exchange): Promise<Exchange> {
  if (method === 'initialize') return handshake;
  const { request, response } = await client.request('tools/list');
  if (pick === undefined) return { request, response };
  const tools = valueAt(response, '/result/tools');
  const picked = isArray(tools) ? tools.filter((tool) => valueAt(tool, '/name') === pick) : [];
  if (picked.length === 0) throw new Error(`The server lists no tool "${pick}".`);
  return { request, response: { ...response, result: { tools: picked } } };
}

function partsToShow(call: ExampleCall, { request, response }: Exchange): Pick<RecordedCall, 'request' | 'response'> {
  if (call.wire) {
    // The SDK writes the result first. A reader looks for the envelope first, and the order means nothing.
    return { request, response: { jsonrpc: response.jsonrpc, id: response.id, ...response } };
  }
  const result = call.tool ? '/result/structuredContent' : call.pick ? '/result/tools/0' : '/result';
  return {
    request: valueAt(request, call.tool ? '/params/arguments' : '/params') ?? {},
    response: isObject(response.error) ? { error: response.error } : valueAt(response, result),
  };
}

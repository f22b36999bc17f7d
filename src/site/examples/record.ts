import { bareServer } from '../../../examples/bare-tool.ts';
import { stockroomServer } from '../../../examples/stockroom/stockroom.ts';
import { harborview } from '../../engines/harborview/index.ts';
import { logbook } from '../../engines/logbook/index.ts';
import {
  portPair,
  portTransport,
  portCarrier,
  RawClient,
  serveInMemory,
  type Exchange,
  type TextPort,
} from '../../mcp/index.ts';
import { serveStatelessInMemory } from '../../mcp/server/stateless.ts';
import { canonicalJson, isArray, isObject, type JsonObject } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { seededHex } from '../../protocol/random.ts';
import { isShape, type ShapeName } from '../../protocol/schema.ts';
import type { Shapes } from '../../protocol/wire.ts';
import { Placeholders } from '../../text/placeholders.ts';
import { summarize, type AnswerSummary } from './browser/summary.ts';
import { ABSENT, PRESENT, type Example, type ExampleCall, type ServerName } from './example-source.ts';

/** A tool call as its example writes it, with the placeholders not yet filled. */
export interface WrittenCall {
  readonly tool: string;
  readonly arguments: JsonObject;
}

/** One call that an example shows. */
export interface RecordedCall {
  readonly call: ExampleCall;
  /** The tool, or else the method. */
  readonly name: string;
  /** The tool's arguments, with the placeholders filled. */
  readonly args: JsonObject;
  /** All the earlier tool calls of the Session: the hidden ones too, and those of the examples that this one continues. */
  readonly before: readonly WrittenCall[];
  /** What is shown of the two messages. The call's pointers start here. */
  readonly request: unknown;
  readonly response: unknown;
  readonly verdict: AnswerSummary;
}

export interface Recording {
  readonly title: string;
  readonly server: ServerName;
  readonly calls: readonly RecordedCall[];
}

/** One Session with a real server, on which one example or several in turn are recorded. */
export class ExampleRecorder {
  readonly #server: ServerName;
  readonly #client: RawClient;
  readonly #opening: Promise<Exchange>;
  readonly #placeholders = new Placeholders();
  readonly #made: WrittenCall[] = [];

  /** Opens the Session that an example asks for. */
  constructor(first: Example) {
    this.#server = first.server ?? 'harborview';
    this.#client = new RawClient(portCarrier(startServer(first)));
    this.#opening = this.#client.open(first.stateless ? 'stateless' : 'session');
  }

  /** Makes an example's calls, and throws if a response is not what the example says it shows. */
  async record({ title, calls }: Example): Promise<Recording> {
    const recorded: RecordedCall[] = [];
    for (const call of calls) {
      const played = await this.#play(call).catch((error: Error) => {
        throw new Error(`Example "${title}", call ${recorded.length + 1} (${nameOf(call)}):\n  ${error.message}`);
      });
      recorded.push(played);
    }
    return { title, server: this.#server, calls: recorded.filter(({ call }) => !call.hidden) };
  }

  close(): Promise<void> {
    return this.#client.close();
  }

  async #play(call: ExampleCall): Promise<RecordedCall> {
    const opening = await this.#opening;
    const { tool, arguments: written = {} } = call;
    const args = this.#placeholders.fill(written);
    const exchange = await (tool === undefined ? ask(this.#client, call, opening) : this.#client.callTool(tool, args));
    const shown = partsToShow(call, exchange);
    const verdict = summarize(exchange.response);

    const unmet = unmetExpectations(shown.response, this.#placeholders.fill(call.expect ?? {}));
    if (!call.expect && verdict.tone === 'error')
      unmet.push('This set-up call failed. If it should, say so in "expect".');
    const stray = (call.mark ?? []).filter((pointer) => valueAt(shown.request, pointer) === undefined);
    unmet.push(...stray.map((pointer) => `${pointer}: the request has nothing here to mark`));
    if (unmet.length > 0) throw new Error([...unmet, `The response was ${quote(shown.response)}`].join('\n  '));

    const before = [...this.#made];
    if (tool !== undefined) this.#made.push({ tool, arguments: written });
    this.#placeholders.learn(valueAt(exchange.response, '/result/structuredContent'));
    return { call, name: nameOf(call), args, before, verdict, ...shown };
  }
}

/** Records one example on a fresh Session. */
export async function record(example: Example): Promise<Recording> {
  const recorder = new ExampleRecorder(example);
  try {
    return await recorder.record(example);
  } finally {
    await recorder.close();
  }
}

/** Gives a recorded response as the shape that it must have. */
export function responseOf<Name extends ShapeName>(call: RecordedCall | undefined, shape: Name): Shapes[Name] {
  const response = call?.response;
  if (!isShape(shape, response)) throw new Error(`The recorded answer to ${call?.name} is no ${shape}.`);
  return response;
}

/** Run ids are drawn from the title, so that a page is the same in every build. */
function startServer({ title, server = 'harborview', step, stateless }: Example): TextPort {
  const randomHex = seededHex(title);
  const serve = stateless ? serveStatelessInMemory : serveInMemory;
  if (server === 'harborview' || server === 'logbook') return serve({ harborview, logbook }[server], { randomHex });
  const [clientEnd, serverEnd] = portPair();
  const onTheSdk = server === 'bare' ? bareServer() : stockroomServer(step, () => `run_${randomHex(12)}`);
  void onTheSdk.connect(portTransport(serverEnd, 'server'));
  return clientEnd;
}

function nameOf({ tool, method }: ExampleCall): string {
  return tool ?? method ?? '';
}

/** Gives the exchange of a method other than `tools/call`, with a list of tools cut to the one that is picked. */
async function ask(client: RawClient, { method, pick }: ExampleCall, opening: Exchange): Promise<Exchange> {
  if (method === opening.request.method) return opening;
  if (method !== 'tools/list') throw new Error(`This example opens with ${opening.request.method}. See "stateless".`);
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

const LONGEST_QUOTE = 400;

/** Says, for each expectation that a response does not meet, where, what was expected and what came. */
function unmetExpectations(response: unknown, expectations: Readonly<Record<string, unknown>>): string[] {
  return Object.entries(expectations).flatMap(([pointer, expected]) => {
    const actual = valueAt(response, pointer);
    return meets(actual, expected) ? [] : [`${pointer}: expected ${quoteExpected(expected)}, got ${quote(actual)}`];
  });
}

/** Writes a value for an error message. */
function quote(value: unknown): string {
  if (value === undefined) return 'nothing';
  const text = JSON.stringify(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

function meets(actual: unknown, expected: unknown): boolean {
  if (actual === undefined) return expected === ABSENT;
  return expected === PRESENT || canonicalJson(actual) === canonicalJson(expected);
}

function quoteExpected(expected: unknown): string {
  return expected === PRESENT ? 'a value' : quote(expected === ABSENT ? undefined : expected);
}

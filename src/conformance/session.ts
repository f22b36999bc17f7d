import { RawClient, type Exchange, type Wire } from '../mcp/index.ts';
import { isObject, type JsonObject } from '../protocol/json.ts';
import type { Tools } from './binding.ts';
import { objectsIn, Reply } from './reply.ts';
import type { RecordedExchange } from './report.ts';

const MOST_TOOL_PAGES = 100;

/** One Session with a server under test. It interprets nothing, and writes down every exchange. */
export class RecordedSession implements Tools {
  readonly #client: RawClient;
  readonly #log: RecordedExchange[];
  readonly #otherCaller: boolean;

  constructor(wire: Wire, log: RecordedExchange[], otherCaller = false) {
    this.#client = new RawClient(wire);
    this.#log = log;
    this.#otherCaller = otherCaller;
  }

  /** Does the handshake. Throws if the server refuses it. */
  async initialize(): Promise<Reply> {
    const reply = await this.#record({ method: 'initialize' }, this.#client.initialize());
    reply.exchange.role = 'opening';
    if (isObject(reply.inMessage('/result'))) return reply;
    const refusal = JSON.stringify(reply.error);
    throw new Error(
      `It refused initialize with ${refusal}. Check the path, and whether it needs a header for authorisation.`,
    );
  }

  /** Lists the tools, following every cursor. */
  async listTools(): Promise<JsonObject[]> {
    const tools: JsonObject[] = [];
    let cursor: unknown;
    for (let page = 0; page === 0 || (typeof cursor === 'string' && page < MOST_TOOL_PAGES); page++) {
      const params = page === 0 ? undefined : { cursor };
      const reply = await this.#record({ method: 'tools/list', params }, this.#client.request('tools/list', params));
      tools.push(...objectsIn(reply.inMessage('/result/tools')));
      cursor = reply.inMessage('/result/nextCursor');
    }
    return tools;
  }

  /** Calls a tool, leaving out the arguments that are undefined. */
  callTool(name: string, given: JsonObject = {}): Promise<Reply> {
    const args = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    return this.#record({ method: 'tools/call', params: { name, arguments: args } }, this.#client.callTool(name, args));
  }

  async call(name: string, args?: JsonObject): Promise<JsonObject> {
    const reply = await this.callTool(name, args);
    if (reply.error !== undefined) throw new Error(`The binding called ${name} and got ${JSON.stringify(reply.error)}`);
    const body = reply.at();
    return isObject(body) ? body : {};
  }

  /** Sends a text as it is. */
  sendText(text: string): Promise<Reply> {
    const answered = this.#client.wire.exchange(text).then((response) => ({ request: text, response }));
    return this.#record(text, answered);
  }

  close(): Promise<void> {
    return this.#client.close();
  }

  /** Writes down an exchange, or just the request if no answer comes. */
  async #record(
    asked: RecordedExchange['request'],
    answered: Promise<Exchange | { request: string; response: JsonObject }>,
  ): Promise<Reply> {
    const entry = (request: RecordedExchange['request'], response?: JsonObject): RecordedExchange => ({
      role: 'support',
      ...(this.#otherCaller && { otherCaller: true }),
      request,
      response,
      read: [],
    });
    try {
      const { request, response } = await answered;
      const exchange = entry(request, response);
      this.#log.push(exchange);
      return new Reply(exchange);
    } catch (error) {
      this.#log.push(entry(asked));
      throw error;
    }
  }
}

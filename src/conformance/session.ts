import { RawClient, WireError, type Exchange, type Wire } from '../mcp/index.ts';
import { isObject, type JsonObject } from '../protocol/json.ts';
import type { Tools } from './binding.ts';
import { objectsIn, Reply } from './reply.ts';
import type { RecordedExchange } from './report.ts';

const MOST_TOOL_PAGES = 100;

/** Tells whether a call failed only because the harness stopped waiting. */
export function isTimeout(error: unknown): boolean {
  return error instanceof WireError && error.reason === 'timeout';
}

/** How a Session differs from the usual one. */
export interface Opening {
  /** It belongs to a second caller. */
  readonly otherCaller?: boolean;
}

/** One Session with a server under test. It interprets nothing, and writes down every exchange. */
export class RecordedSession implements Tools {
  readonly #client: RawClient;
  readonly #write: (exchange: RecordedExchange) => void;
  readonly #otherCaller: boolean;

  constructor(wire: Wire, write: (exchange: RecordedExchange) => void, { otherCaller = false }: Opening = {}) {
    this.#client = new RawClient(wire);
    this.#write = write;
    this.#otherCaller = otherCaller;
  }

  /** Whether it was opened by `initialize`. */
  readonly hasHandshake: boolean = true;

  /** Does the handshake. Throws if the server refuses it. */
  async open(): Promise<Reply> {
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
      const reply = await this.request('tools/list', params);
      tools.push(...objectsIn(reply.inMessage('/result/tools')));
      cursor = reply.inMessage('/result/nextCursor');
    }
    return tools;
  }

  request(method: string, params?: JsonObject): Promise<Reply> {
    return this.#record({ method, params }, this.#client.request(method, params));
  }

  /** Calls a tool, leaving out the arguments that are undefined. */
  callTool(name: string, given: JsonObject = {}): Promise<Reply> {
    const args = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    return this.request('tools/call', { name, arguments: args });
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
      this.#write(exchange);
      return new Reply(exchange);
    } catch (error) {
      this.#write(entry(asked));
      throw error;
    }
  }
}

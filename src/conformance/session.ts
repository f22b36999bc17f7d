import { RawClient, WireError, type Carrier, type Era, type Exchange } from '../mcp/index.ts';
import { MANIFEST_TOOL } from '../protocol/constants.ts';
import { isObject, type JsonObject } from '../protocol/json.ts';
import type { Tools } from './binding.ts';
import { objectsIn, ObservedReply } from './reply.ts';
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
  /** What the harness declares as a Client, in place of the extension. */
  readonly capabilities?: JsonObject;
}

/** One Session with a server under test. It interprets nothing, and writes down every exchange. */
export class RecordedSession implements Tools {
  /** The exchange that was answered last. */
  latest: RecordedExchange | undefined;
  readonly #client: RawClient;
  readonly #write: (exchange: RecordedExchange) => void;
  readonly #otherCaller: boolean;
  #openLater: (() => Promise<void>) | undefined;
  #opening: Promise<void> | undefined;

  constructor(carrier: Carrier, write: (exchange: RecordedExchange) => void, opening: Opening = {}) {
    this.#client = new RawClient(carrier, { capabilities: opening.capabilities });
    this.#write = write;
    this.#otherCaller = opening.otherCaller ?? false;
  }

  get era(): Era {
    return this.#client.era;
  }

  /** Whether it was opened by `initialize`. */
  get hasHandshake(): boolean {
    return this.era === 'session';
  }

  /** Opens in the era named, or else in whichever the server speaks. The reply may be a refusal. */
  async open(era?: Era): Promise<ObservedReply> {
    const method = era === 'stateless' ? 'server/discover' : 'initialize';
    const reply = await this.#record({ method }, this.#client.open(era));
    reply.exchange.role = 'opening';
    return reply;
  }

  /** Calls the manifest tool as part of the opening, since the harness is a Client too (discover-first). */
  async discover(): Promise<void> {
    const reply = await this.#send('tools/call', { name: MANIFEST_TOOL, arguments: {} });
    reply.exchange.role = 'opening';
  }

  /** Puts the opening off until the Session is used. A skipped check then costs none, which on stdio is a process. */
  openOnDemand(open: () => Promise<void>): void {
    this.#openLater = open;
  }

  /** Waits until the Session is open. */
  async ready(): Promise<void> {
    await (this.#opening ??= this.#openLater?.());
  }

  /** Lists the tools, following every cursor. */
  async listTools(): Promise<JsonObject[]> {
    const tools: JsonObject[] = [];
    let cursor: unknown;
    for (let page = 0; page === 0 || (typeof cursor === 'string' && page < MOST_TOOL_PAGES); page++) {
      const params = page === 0 ? undefined : { cursor };
      const reply = await this.request('tools/list', params);
      for (const tool of objectsIn(reply.inMessage('/result/tools'))) tools.push(tool);
      cursor = reply.inMessage('/result/nextCursor');
    }
    return tools;
  }

  async request(method: string, params?: JsonObject): Promise<ObservedReply> {
    await this.ready();
    return this.#send(method, params);
  }

  /** Calls a tool, leaving out the arguments that are undefined. */
  callTool(name: string, given: JsonObject = {}): Promise<ObservedReply> {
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
  async sendText(text: string): Promise<ObservedReply> {
    await this.ready();
    const answered = this.#client.carrier.exchange(text).then((response) => ({ request: text, response }));
    return this.#record(text, answered);
  }

  close(): Promise<void> {
    return this.#client.close();
  }

  #send(method: string, params?: JsonObject): Promise<ObservedReply> {
    return this.#record({ method, params }, this.#client.request(method, params));
  }

  /** Writes down an exchange, or just the request if no answer comes. */
  async #record(
    asked: RecordedExchange['request'],
    answered: Promise<Exchange | { request: string; response: JsonObject }>,
  ): Promise<ObservedReply> {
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
      this.latest = exchange;
      return new ObservedReply(exchange);
    } catch (error) {
      this.#write(entry(asked));
      throw error;
    }
  }
}

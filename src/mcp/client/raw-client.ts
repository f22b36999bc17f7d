import { DECLARED_EXTENSIONS, PILOTAGE_VERSION } from '../../protocol/constants.ts';
import { isArray, isObject, type JsonObject } from '../../protocol/json.ts';
import { writeAsSent } from '../../protocol/numbers.ts';
import { checkOptions, DELAY, OBJECT, TEXT } from '../../protocol/options.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { WireError, type Carrier, type ExchangeOptions } from './carrier.ts';
import { CANCELLED, MCP_REVISIONS, META, STATELESS_REVISION, type Era } from '../revisions.ts';

/** A request and its response, as whole JSON-RPC messages. */
export interface Exchange {
  readonly request: JsonObject;
  readonly response: JsonObject;
  /** The HTTP status, where there was one other than 200. */
  readonly status?: number;
}

/** client-declares-extension */
const CAPABILITIES = { extensions: DECLARED_EXTENSIONS };

/** What a client says of itself, in `initialize` or in every stateless request. */
export interface ClientIdentity {
  readonly name?: string;
  /** The default declares the extension, and nothing else. */
  readonly capabilities?: JsonObject;
  /** How long to wait for each answer. The default is the carrier's. */
  readonly timeoutMs?: number;
}

/** Reads the HTTP status off an error of a carrier, or of a transport of either SDK. */
export function statusOfError(error: unknown): number | undefined {
  const status = isObject(error) ? (error.status ?? error.code) : undefined;
  return typeof status === 'number' && status >= 100 ? status : undefined;
}

/** A client that interprets nothing but the opening, so that what really passes can be recorded and tested. */
export class RawClient {
  readonly carrier: Carrier;
  /** The era of the latest opening. */
  era: Era = 'session';
  readonly #info: JsonObject;
  readonly #capabilities: JsonObject;
  readonly #timeoutMs: number | undefined;
  #lastId = 0;

  constructor(carrier: Carrier, identity: ClientIdentity = {}) {
    checkOptions('RawClient', identity, { name: TEXT, capabilities: OBJECT, timeoutMs: DELAY });
    const { name = 'pilotage-client', capabilities = CAPABILITIES } = identity;
    this.#capabilities = capabilities;
    this.#timeoutMs = identity.timeoutMs;
    this.carrier = carrier;
    this.#info = { name, version: PILOTAGE_VERSION };
  }

  /** Opens in the era named, or else with `initialize` and, if the server refuses that, with `server/discover`. */
  async open(era?: Era): Promise<Exchange> {
    if (era) return era === 'session' ? this.initialize() : this.#discover();
    const handshake = this.initialize();
    const status = await handshake.then(
      ({ response, status }) => ('error' in response ? (status ?? 200) : 0),
      statusOfError,
    );
    // No other era would help a server that is absent, or that wants a credential.
    if (!status || status === 401 || status === 403) return handshake;
    return (await this.tryStateless()) ?? handshake;
  }

  /** Opens statelessly if the server can, and otherwise leaves the era a Session's. */
  async tryStateless(): Promise<Exchange | undefined> {
    const exchange = await this.#discover().catch(() => undefined);
    const { supportedVersions }: JsonObject = isObject(exchange?.response.result) ? exchange.response.result : {};
    if (isArray(supportedVersions) && supportedVersions.includes(STATELESS_REVISION)) return exchange;
    this.era = 'session';
    return undefined;
  }

  /** Does the handshake, declaring the extension. */
  async initialize(protocolVersion: string = MCP_REVISIONS[0]): Promise<Exchange> {
    this.era = 'session';
    const params = { protocolVersion, capabilities: this.#capabilities, clientInfo: this.#info };
    const exchange = await this.request('initialize', params);
    if ('result' in exchange.response) await this.#notify('notifications/initialized');
    return exchange;
  }

  /** Writes a request of the present era, with an id of its own. */
  message(method: string, params?: JsonObject): JsonObject {
    return { jsonrpc: '2.0', id: ++this.#lastId, ...this.#body(method, params) };
  }

  /** Sends a request. One that is not answered in time, or whose signal aborts, is cancelled. */
  async request(method: string, params?: JsonObject, options: ExchangeOptions = {}): Promise<Exchange> {
    const { timeoutMs = this.#timeoutMs, signal } = options;
    const request = this.message(method, params);
    try {
      const response = await this.carrier.exchange(writeAsSent(request), request, { timeoutMs, signal });
      const status = this.carrier.statusOf?.(response);
      return { request, response, ...(status !== undefined && { status }) };
    } catch (error) {
      const isLate = error instanceof WireError && error.reason === 'timeout' && method !== 'initialize';
      if (isLate || signal?.aborted) this.#notify(CANCELLED, { requestId: request.id }).catch(() => undefined);
      throw error;
    }
  }

  callTool(name: string, args: JsonObject = {}): Promise<Exchange> {
    return this.request('tools/call', { name, arguments: args });
  }

  close(): Promise<void> {
    return this.carrier.close();
  }

  /** A server that refuses a revision names those that it serves. If ours is among them after all, MCP has us retry. */
  async #discover(): Promise<Exchange> {
    this.era = 'stateless';
    const exchange = await this.request('server/discover');
    const supported = valueAt(exchange.response, '/error/data/supported');
    return isArray(supported) && supported.includes(STATELESS_REVISION) ? this.request('server/discover') : exchange;
  }

  #notify(method: string, params?: JsonObject): Promise<void> {
    return this.carrier.notify(JSON.stringify({ jsonrpc: '2.0', ...this.#body(method, params) }));
  }

  #body(method: string, params: JsonObject | undefined): JsonObject {
    if (this.era === 'session') return { method, ...(params && { params }) };
    return { method, params: { _meta: this.statelessMeta, ...params } };
  }

  /** What each stateless request says of its client, unless it is given a `_meta` of its own. */
  get statelessMeta(): JsonObject {
    return {
      [META.revision]: STATELESS_REVISION,
      [META.clientCapabilities]: this.#capabilities,
      [META.clientInfo]: this.#info,
    };
  }
}

import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { CarrierError, Connection, ListedTool, Reply } from '../../host/connection.ts';
import { HOST_OPTIONS, openHost, type Host, type HostOptions } from '../../host/host.ts';
import { isArray, isObject, isOneOf, type JsonObject } from '../../protocol/json.ts';
import { restoreDigits } from '../../protocol/numbers.ts';
import { checkOptions, choice, DELAY, type OptionKinds } from '../../protocol/options.ts';
import { quote } from '../../protocol/suggest.ts';
import { messageOf } from '../../protocol/wording.ts';
import { portCarrier, WireError, type Carrier, type ExchangeOptions } from './carrier.ts';
import type { TextPort } from '../port.ts';
import { RawClient, statusOfError, type Exchange } from './raw-client.ts';
import { MCP_REVISIONS, type Era } from '../revisions.ts';
import { transportCarrier } from './sdk-transport.ts';
import { hasValidHeaders } from './stateless-headers.ts';

export interface ClientOptions {
  /** How long to wait for each answer. The default is 60 seconds. */
  readonly timeoutMs?: number;
  /** The only era to speak. The default is a Session where the server offers one. */
  readonly era?: Era;
}

export const CLIENT_OPTIONS: OptionKinds<ClientOptions> = { timeoutMs: DELAY, era: choice(['session', 'stateless']) };

/** What leads to a server: what `httpTransport` makes, a port, or a transport of either SDK. */
export type Destination = Carrier | TextPort | Transport;

/** The Host can work with the revisions before Part III's, if their server gives `structuredContent`. */
const KNOWN_REVISIONS = [...MCP_REVISIONS, '2025-03-26', '2024-11-05'];

export const HOST = { name: 'pilotage-host' };
const MOST_TOOL_PAGES = 100;
const BRIEF_SESSION_MS = 2000;
/** The codes that MCP's SDKs give to a request that got no answer. */
const NO_ANSWER_CODES: Partial<Record<WireError['reason'], number>> = { connection: -32000, timeout: -32001 };

/** Thrown for a JSON-RPC error where a result is needed. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly code: number | undefined;
  readonly status: number | undefined;
  readonly data: unknown;

  constructor({ response: { error }, status }: Exchange) {
    const { code, message, data }: JsonObject = isObject(error) ? error : {};
    super(typeof message === 'string' ? message : 'The answer is neither a result nor an error with a message.');
    this.code = typeof code === 'number' ? code : undefined;
    this.status = status;
    this.data = data;
  }
}

/** Thrown for a request that was meant for one Session, and was not served because that has ended. */
export class SessionEnded extends Error {
  override message = 'The Session has ended, so the request was not served.';
}

/** Gives the result of an exchange, or throws a `Refusal`. */
export function resultOf(exchange: Exchange): JsonObject {
  const { result } = restoreDigits(exchange.response);
  if (isObject(result)) return result;
  throw new Refusal(exchange);
}

/** Gives the result of an opening, or throws if the server has refused, or chosen a revision that is not known. */
export function openingOf(exchange: Exchange): JsonObject {
  const result = resultOf(exchange);
  if (exchange.request.method !== 'initialize' || isOneOf(KNOWN_REVISIONS, result.protocolVersion)) return result;
  const message = `The server chose MCP ${quote(String(result.protocolVersion))}. This client speaks ${MCP_REVISIONS.join(' and ')}.`;
  throw new Refusal({ ...exchange, response: { error: { message } } });
}

/** Connects the Host to a server of either era. */
export async function connectHost(to: Destination, options: HostOptions & ClientOptions = {}): Promise<Host> {
  const { timeoutMs, era, ...ofHost } = checkOptions('connectHost', options, { ...HOST_OPTIONS, ...CLIENT_OPTIONS });
  return openHost(await openConnection(to, { timeoutMs, era }), ofHost);
}

/** Opens a connection. It loads nothing of the SDK, whose schemas a page would wait for. */
export async function openConnection(to: Destination, options: ClientOptions = {}): Promise<Connection> {
  const { timeoutMs = 60_000, era } = checkOptions('openConnection', options, CLIENT_OPTIONS);
  if (typeof to !== 'object' || to instanceof URL)
    throw new TypeError('Expected a transport. To connect to an address, pass httpTransport(address).');
  const carrier = 'exchange' in to ? to : 'listen' in to ? portCarrier(to) : await transportCarrier(to);
  const client = new RawClient(carrier, { ...HOST, timeoutMs });
  try {
    return connectionOf(client, openingOf(await client.open(era)), era);
  } catch (error) {
    await client.close().catch(() => undefined);
    throw error;
  }
}

/** The Host's connection, which can send any other request of MCP too. */
export interface McpConnection extends Connection {
  session(): number;
  /** Gives the result of the latest handshake. */
  opening(): JsonObject;
  /** Gives the result, or throws a `Refusal`, a `WireError` or `SessionEnded`. */
  request(method: string, params?: JsonObject, options?: RequestOptions): Promise<JsonObject>;
}

type RequestOptions = ExchangeOptions & { readonly session?: number };

/** Makes the Host's connection of a client that has opened with this result. */
export function connectionOf(client: RawClient, opening: JsonObject, onlyEra?: Era): McpConnection {
  let onToolsChanged: (() => void) | undefined;
  /** The latest opening. If it failed, the next request tries again. */
  let opened: Promise<boolean> = Promise.resolve(true);
  let openedAt = Date.now();
  /** It changes when a Session is found to be lost, and again when the next is open. */
  let session = 0;
  client.carrier.onNotification?.(({ method }) => {
    if (method === 'notifications/tools/list_changed') onToolsChanged?.();
  });

  /** A Session that is lost at once is a sign of replicas behind one address, which only statelessness can use. */
  async function reopen(): Promise<void> {
    const wasBrief = !onlyEra && Date.now() - openedAt < BRIEF_SESSION_MS;
    opening = openingOf((wasBrief ? await client.tryStateless() : undefined) ?? (await client.open(onlyEra)));
    openedAt = Date.now();
    session++;
    onToolsChanged?.();
  }

  /** Opens again, unless another request has already done so since `before`. */
  async function renew(before: Promise<boolean>): Promise<void> {
    if (opened !== before) return void (await opened);
    session++;
    const attempt = reopen();
    opened = attempt.then(
      () => true,
      () => false,
    );
    return attempt;
  }

  /** Only a request that was turned away for its Session is sent a second time, since it was not served. */
  async function request(
    method: string,
    params?: JsonObject,
    { session: onlyIn, ...options }: RequestOptions = {},
  ): Promise<JsonObject> {
    const latest = opened;
    if (!(await latest)) await renew(latest);
    if (onlyIn !== undefined && onlyIn !== session) throw new SessionEnded();
    const [before, { era }] = [opened, client];
    if (era === 'stateless') params = { ...params, _meta: { ...client.statelessMeta, ...Object(params?._meta) } };
    try {
      return resultOf(await client.request(method, params, options));
    } catch (error) {
      if (era !== 'session' || !isSessionLost(error)) throw error;
      if (onlyIn !== undefined) {
        // If no new Session can be opened, the next request says so.
        await renew(before).catch(() => undefined);
        throw new SessionEnded();
      }
      await renew(before);
      return resultOf(await client.request(method, params, options));
    }
  }

  return {
    instructions: typeof opening.instructions === 'string' ? opening.instructions : undefined,
    async listTools() {
      const all: ListedTool[] = [];
      let cursor: unknown;
      for (let page = 0; page === 0 || (typeof cursor === 'string' && page < MOST_TOOL_PAGES); page++) {
        const { tools, nextCursor } = await request('tools/list', { cursor });
        if (isArray(tools)) for (const tool of tools.filter(isListedTool)) all.push(tool);
        cursor = nextCursor;
      }
      return client.era === 'stateless' ? all.filter(({ inputSchema }) => hasValidHeaders(inputSchema)) : all;
    },
    callTool: (name, args, options) =>
      request('tools/call', { name, arguments: args }, options).then(toReply, toCarrierError),
    request,
    session: () => session,
    opening: () => opening,
    hasSession: () => client.era === 'session' && (client.carrier.hasSession?.() ?? true),
    onToolsChanged: (listener) => void (onToolsChanged = listener),
    close: () => client.close(),
  };
}

/**
 * MCP wants 404 for an unknown Session. Servers written after SDK 1's examples give 400, with the code -32000, which an
 * SDK transport passes on only in its message. Any other 400 may be a proxy's, after the request was served.
 */
function isSessionLost(error: unknown): boolean {
  const status = statusOfError(error);
  const hasCode = error instanceof Refusal ? error.code === -32000 : /"code":\s*-32000\b/.test(messageOf(error));
  return status === 404 || (status === 400 && hasCode);
}

function isListedTool(tool: unknown): tool is ListedTool {
  return isObject(tool) && typeof tool.name === 'string' && isObject(tool.inputSchema);
}

/** Reads the result of a `tools/call`. */
export function toReply(result: JsonObject): Reply {
  if (result.resultType === 'input_required') {
    return { type: 'carrier-error', message: 'The server asks for further input, which this Host cannot give.' };
  }
  if (result.resultType !== undefined && result.resultType !== 'complete') {
    return {
      type: 'carrier-error',
      message: `The server answered with an unknown resultType, ${quote(String(result.resultType))}.`,
    };
  }
  return { type: 'reply', isError: result.isError === true, structuredContent: result.structuredContent, result };
}

/** Reads what a request has thrown. */
export function toCarrierError(error: unknown): CarrierError {
  const reason = error instanceof WireError ? error.reason : undefined;
  const code = error instanceof Refusal ? error.code : reason && NO_ANSWER_CODES[reason];
  const status = error instanceof Refusal ? error.status : statusOfError(error);
  return {
    type: 'carrier-error',
    ...(code !== undefined && { code }),
    message: messageOf(error).replace(/^(MCP error -?\d+: )+/, ''),
    ...(reason && { reason }),
    ...(error instanceof SessionEnded && { sessionEnded: true }),
    ...(status !== undefined && { status }),
  };
}

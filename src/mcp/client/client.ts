import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import type { CarrierError, Connection, ListedTool, Reply } from '../../host/connection.ts';
import { HOST_OPTIONS, openHost, type Host, type HostOptions } from '../../host/host.ts';
import { isArray, isObject, type JsonObject } from '../../protocol/json.ts';
import { restoreDigits } from '../../protocol/numbers.ts';
import { checkOptions, choice, DELAY, type OptionKinds } from '../../protocol/options.ts';
import { messageOf } from '../../protocol/wording.ts';
import { portCarrier, WireError, type FalliblePort } from './carrier.ts';
import { writeParsed } from './parsed-answer.ts';
import type { TextPort } from '../port.ts';
import { RawClient, statusOfError, type Exchange } from './raw-client.ts';
import type { Era } from '../revisions.ts';

export interface ClientOptions {
  /** How long to wait for each answer. The default is 60 seconds. */
  readonly timeoutMs?: number;
  /** The only era to speak. The default is a Session where the server offers one. */
  readonly era?: Era;
}

export const CLIENT_OPTIONS: OptionKinds<ClientOptions> = { timeoutMs: DELAY, era: choice(['session', 'stateless']) };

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

  constructor({ response: { error }, status }: Exchange) {
    const { code, message }: JsonObject = isObject(error) ? error : {};
    super(typeof message === 'string' ? message : 'The answer is neither a result nor an error with a message.');
    this.code = typeof code === 'number' ? code : undefined;
    this.status = status;
  }
}

class SessionEnded extends Error {
  override message = 'The Session has ended, so the request was not served.';
}

/** Gives the result of an exchange, or throws a `Refusal`. */
export function resultOf(exchange: Exchange): JsonObject {
  const { result } = restoreDigits(exchange.response);
  if (isObject(result)) return result;
  throw new Refusal(exchange);
}

/** Connects the Host to a server of either era, over a port or any SDK transport. */
export async function connectHost(to: Transport | TextPort, options: HostOptions & ClientOptions = {}): Promise<Host> {
  const { timeoutMs, era, ...ofHost } = checkOptions('connectHost', options, { ...HOST_OPTIONS, ...CLIENT_OPTIONS });
  return openHost(await openConnection(to, { timeoutMs, era }), ofHost);
}

/** Opens a connection. It loads nothing of the SDK, whose schemas a page would wait for. */
export async function openConnection(to: Transport | TextPort, options: ClientOptions = {}): Promise<Connection> {
  const { timeoutMs = 60_000, era } = checkOptions('openConnection', options, CLIENT_OPTIONS);
  const client = new RawClient(portCarrier('listen' in to ? to : transportPort(to), timeoutMs), HOST);
  try {
    if (!('listen' in to)) await to.start();
    // Of the SDK's transports only that for HTTP can end a Session, and only there can a server do without one.
    const hasSession = (): boolean => !('terminateSession' in to && 'start' in to) || to.sessionId !== undefined;
    return connectionOf(client, resultOf(await client.open(era)), hasSession, era);
  } catch (error) {
    await client.close().catch(() => undefined);
    throw error;
  }
}

/** Makes the Host's connection of a client that has opened with this result. */
export function connectionOf(
  client: RawClient,
  opening: JsonObject,
  hasSession: () => boolean,
  onlyEra?: Era,
): Connection {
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
    resultOf((wasBrief ? await client.tryStateless() : undefined) ?? (await client.open(onlyEra)));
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
  async function request(method: string, params?: JsonObject, onlyIn?: number): Promise<JsonObject> {
    const latest = opened;
    if (!(await latest)) await renew(latest);
    if (onlyIn !== undefined && onlyIn !== session) throw new SessionEnded();
    const [before, { era }] = [opened, client];
    try {
      return resultOf(await client.request(method, params));
    } catch (error) {
      if (era !== 'session' || !isSessionLost(error)) throw error;
      if (onlyIn !== undefined) {
        // If no new Session can be opened, the next request says so.
        await renew(before).catch(() => undefined);
        throw new SessionEnded();
      }
      await renew(before);
      return resultOf(await client.request(method, params));
    }
  }

  return {
    instructions: typeof opening.instructions === 'string' ? opening.instructions : undefined,
    async listTools() {
      const all: ListedTool[] = [];
      let cursor: unknown;
      for (let page = 0; page === 0 || (typeof cursor === 'string' && page < MOST_TOOL_PAGES); page++) {
        const { tools, nextCursor } = await request('tools/list', { cursor });
        if (isArray(tools)) all.push(...tools.filter(isListedTool));
        cursor = nextCursor;
      }
      return all;
    },
    callTool: (name, args, options) =>
      request('tools/call', { name, arguments: args }, options?.session).then(toReply, toCarrierError),
    session: () => session,
    hasSession: () => client.era === 'session' && hasSession(),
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
  return { type: 'reply', isError: result.isError === true, structuredContent: result.structuredContent, result };
}

function toCarrierError(error: unknown): CarrierError {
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

/** Makes a port of an SDK transport, which the caller starts. */
function transportPort(transport: Transport): FalliblePort {
  let handshakeId: unknown;
  return {
    send(text) {
      const message: JSONRPCMessage = JSON.parse(text);
      if ('id' in message && 'method' in message && message.method === 'initialize') handshakeId = message.id;
      return transport.send(message);
    },
    listen(onText, onClose) {
      transport.onclose = onClose;
      transport.onmessage = (message) => {
        const agreed = 'result' in message && message.id === handshakeId && message.result.protocolVersion;
        if (typeof agreed === 'string') transport.setProtocolVersion?.(agreed);
        onText(writeParsed(message));
      };
    },
    close: () => transport.close(),
  };
}

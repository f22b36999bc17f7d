import type { Connection } from '../../host/connection.ts';
import { examine, type ServerFault } from '../../host/examine.ts';
import { isObject, type JsonObject } from '../../protocol/json.ts';
import { MANIFEST_TOOL } from '../../protocol/constants.ts';
import { WireError } from './carrier.ts';
import { connectionOf, HOST, openingOf, Refusal, resultOf, toReply } from './client.ts';
import { ENDPOINT_LIMITS } from './endpoint-limits.ts';
import { httpCarrier } from './http-carrier.ts';
import type { Tap } from '../port.ts';
import { RawClient } from './raw-client.ts';
import { META, STATELESS_REVISION, type Era } from '../revisions.ts';
import { TokenHider } from './token-hider.ts';

export interface ConnectOptions {
  /** A bearer token. It appears in no tap, error or failure, even if the server sends it back. */
  readonly token?: string;
  readonly tap?: Tap;
  /** Gives up connecting. */
  readonly signal?: AbortSignal;
  readonly era?: Era;
  readonly connectMs?: number;
  readonly timeoutMs?: number;
  readonly replyBytes?: number;
}

/** Why an endpoint cannot be used, as far as a browser lets a page know. Each `message` is the server's text. */
export type EndpointFailure =
  | { readonly reason: 'bad-address' | 'bad-token' | 'unreachable' | 'timeout' | 'too-large' | 'cancelled' }
  | { readonly reason: 'cors'; readonly cause: 'blocked' | 'session-header' }
  | { readonly reason: 'unauthorized'; readonly status: number; readonly message?: string }
  | { readonly reason: 'not-mcp'; readonly status?: number }
  | { readonly reason: 'refused'; readonly status?: number; readonly code?: number; readonly message: string }
  | ServerFault;

/** What a server says of itself in its first answer. */
export interface Introduction {
  readonly revision: string;
  readonly server: { readonly name?: string; readonly title?: string; readonly version?: string };
  readonly instructions?: string;
}

export interface ConnectedEndpoint extends Introduction {
  readonly type: 'connected';
  readonly connection: Connection;
  readonly era: Era;
  /** Says who answers now. A server with no Session may have restarted unseen, so it is asked again. */
  introduce(): Promise<Introduction>;
}

export type EndpointResult = ConnectedEndpoint | { readonly type: 'failed'; readonly failure: EndpointFailure };

const failed = (failure: EndpointFailure): EndpointResult => ({ type: 'failed', failure });
const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** Reads a token as people paste it, which may be with `Bearer` or the whole header before it. */
export function bareToken(pasted: string): string {
  return pasted.trim().replace(/^(Authorization:\s*)?Bearer\s+/i, '');
}

/** Connects a page to a Pilotage server of either era. It never rejects. */
export async function connectEndpoint(address: string, options: ConnectOptions = {}): Promise<EndpointResult> {
  const { tap, signal, era, timeoutMs = ENDPOINT_LIMITS.requestMs, replyBytes = ENDPOINT_LIMITS.replyBytes } = options;
  const { connectMs = ENDPOINT_LIMITS.connectMs } = options;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return failed({ reason: 'bad-address' });
  const token = bareToken(options.token ?? '');
  if (/[^ -~]/.test(token)) return failed({ reason: 'bad-token' });
  if (signal?.aborted) return failed({ reason: 'cancelled' });

  const hide = new TokenHider(token);
  const shown = <Value>(result: Value): Value => (hide.isMistakable ? result : hide.value(result));
  const carrier = httpCarrier(url, {
    headers: token ? { authorization: `Bearer ${token}` } : {},
    timeoutMs,
    replyBytes,
    tap: tap && ((direction, text) => tap(direction, hide.message(text))),
  });
  const client = new RawClient(carrier, HOST);
  let hasOpened = false;

  async function connect(): Promise<EndpointResult> {
    const opening = shown(openingOf(await client.open(era)));
    hasOpened = true;
    const connection = connectionOf(client, opening, era);
    const withoutToken = (error: Error): never => {
      throw Object.assign(error, { message: hide.text(error.message) });
    };
    const listTools = () => connection.listTools().then(shown, withoutToken);
    const tools = await listTools().catch((error: unknown) => {
      // A server with no tools at all has no such method.
      if (error instanceof Refusal && error.code === -32601) return [];
      throw error;
    });
    const isListed = tools.some(({ name }) => name === MANIFEST_TOOL);
    const found = examine(tools, isListed ? toReply(shown(resultOf(await client.callTool(MANIFEST_TOOL)))) : undefined);
    if ('reason' in found) return failed(found);
    const callTool: Connection['callTool'] = async (...call) => {
      const reply = await connection.callTool(...call);
      if (reply.type === 'carrier-error') return { ...reply, message: hide.text(reply.message) };
      return toReply(reply.isError ? hide.value(reply.result ?? {}) : shown(reply.result ?? {}));
    };
    return {
      type: 'connected',
      connection: { ...connection, discovered: found, listTools, callTool },
      era: client.era,
      ...introductionOf(opening),
      async introduce() {
        if (connection.hasSession?.()) return introductionOf(shown(connection.opening()));
        return introductionOf(shown(await client.open(client.era).then(openingOf).catch(withoutToken)));
      },
    };
  }

  async function explain(error: unknown): Promise<EndpointFailure> {
    if (!(error instanceof Refusal || error instanceof WireError)) return { reason: 'not-mcp' };
    const { status } = error;
    const message = error instanceof Refusal ? hide.text(error.message) : undefined;
    if (status === 401 || status === 403) return { reason: 'unauthorized', status, message };
    if (status === 400 && hasOpened && client.era === 'session' && !carrier.sessionId) {
      return { reason: 'cors', cause: 'session-header' };
    }
    if (error instanceof Refusal && error.code === -32601 && !hasOpened) return { reason: 'not-mcp', status };
    if (error instanceof Refusal)
      return { reason: 'refused', status, code: error.code, message: hide.text(error.message) };
    if (error.reason === 'http') return { reason: 'not-mcp', status };
    if (error.reason !== 'connection') return { reason: error.reason === 'timeout' ? 'timeout' : 'too-large' };
    return (await listens(address)) ? { reason: 'cors', cause: 'blocked' } : { reason: 'unreachable' };
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  const givenUp = new Promise<EndpointResult>((resolve) => {
    timer = setTimeout(() => resolve(failed({ reason: 'timeout' })), Math.min(timeoutMs, connectMs));
    signal?.addEventListener('abort', () => resolve(failed({ reason: 'cancelled' })));
  });
  let isOver = false;
  const attempt = connect().catch(async (error: unknown) => (isOver ? givenUp : failed(await explain(error))));
  const result = await Promise.race([attempt, givenUp]);
  isOver = true;
  clearTimeout(timer);
  if (result.type === 'failed') void client.close();
  return result;
}

/** A browser reports CORS and an absent server alike, but lets a request through whose answer the page cannot read. */
function listens(address: string): Promise<boolean> {
  const signal = AbortSignal.timeout(ENDPOINT_LIMITS.connectMs);
  return fetch(address, { method: 'HEAD', mode: 'no-cors', credentials: 'omit', signal }).then(
    () => true,
    () => false,
  );
}

/** Reads what a server says of itself in its first answer, in either era. */
export function introductionOf({ protocolVersion, serverInfo, instructions, _meta }: JsonObject): Introduction {
  const info = serverInfo ?? (isObject(_meta) && _meta[META.serverInfo]);
  const { name, title, version }: JsonObject = isObject(info) ? info : {};
  return {
    revision: textOf(protocolVersion) ?? STATELESS_REVISION,
    server: { name: textOf(name), title: textOf(title), version: textOf(version) },
    instructions: textOf(instructions),
  };
}

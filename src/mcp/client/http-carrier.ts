import { EventSourceParserStream } from 'eventsource-parser/stream';
import { isObject, type JsonObject } from '../../protocol/json.ts';
import { CALLBACK, checkOptions, DELAY, HEADERS, wholeNumber } from '../../protocol/options.ts';
import { messageOf } from '../../protocol/wording.ts';
import { answerServer, depthFault, isResponse, parseMessage, REPLY_LIMITS, tooLarge, tooLate } from './carrier.ts';
import { WireError, type Carrier } from './carrier.ts';
import type { Tap } from '../port.ts';
import { CANCELLED, paramsOf, statelessRevision } from '../revisions.ts';
import { StatelessHeaders } from './stateless-headers.ts';

export interface HttpCarrierOptions {
  readonly headers?: Record<string, string>;
  /** How long one exchange may take. The default is 10 seconds. */
  readonly timeoutMs?: number;
  /** The most that is read of one reply, all the events of a stream together. The default is 64 MiB. */
  readonly replyBytes?: number;
  readonly tap?: Tap;
}

/** A carrier over HTTP. */
export interface HttpCarrier extends Carrier {
  /** Whether the server has given an `Mcp-Session-Id` that could be read. */
  readonly hasSession: boolean;
}

const SESSION_HEADER = 'mcp-session-id';
/** How long closing waits for the server to end the Session. */
const FAREWELL_MS = 2000;

/** Makes a carrier to a Streamable HTTP endpoint of either era, which may reply in JSON or as an event stream. */
export function httpCarrier(endpoint: string | URL, options: HttpCarrierOptions = {}): HttpCarrier {
  checkOptions('httpCarrier', options, {
    headers: HEADERS,
    timeoutMs: DELAY,
    replyBytes: wholeNumber(1),
    tap: CALLBACK,
  });
  const { headers: given = {}, timeoutMs = 10_000, replyBytes = REPLY_LIMITS.bytes, tap } = options;
  const stateless = new StatelessHeaders();
  const inFlight = new Map<AbortController, unknown>();
  const statuses = new WeakMap<JsonObject, number>();
  let session: Record<string, string> = {};
  let onNotification: ((message: JsonObject) => void) | undefined;

  async function send<Result>(
    { body, message, ms = timeoutMs }: { body?: string; message?: JsonObject; ms?: number },
    read: (reply: Response) => Promise<Result>,
  ): Promise<Result> {
    if (message?.method === 'initialize' || statelessRevision(message)) session = {};
    const headers = new Headers({ 'content-type': 'application/json', accept: 'application/json, text/event-stream' });
    const ofEra = body === undefined ? session : (stateless.of(body, message) ?? session);
    for (const [name, value] of Object.entries({ ...given, ...ofEra })) headers.set(name, value);

    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(tooLate(ms)), ms);
    inFlight.set(abort, message?.id);
    try {
      if (body !== undefined) tap?.('sent', body);
      const method = body === undefined ? 'DELETE' : 'POST';
      // A redirect is not followed: it would take the caller's headers to an address that they did not name.
      return await read(await fetch(endpoint, { method, headers, body, signal: abort.signal, redirect: 'manual' }));
    } catch (error) {
      throw asWireError(abort.signal.reason ?? error);
    } finally {
      clearTimeout(timer);
      inFlight.delete(abort);
      // Drops what is left of the reply.
      abort.abort();
    }
  }

  const post = (body: string, message?: JsonObject): Promise<void> => send({ body, message }, async () => undefined);

  async function readResponse(reply: Response): Promise<JsonObject> {
    for await (const text of textsOf(reply, replyBytes)) {
      const message = parseMessage(text);
      if (!message) continue;
      const fault = depthFault(message);
      if (fault) throw fault;
      tap?.('received', text);
      if (isResponse(message)) return message;
      if ('id' in message) await post(answerServer(message));
      else onNotification?.(message);
    }
    throw new WireError(`The answer was HTTP ${reply.status}, with no JSON-RPC response.`, reply.status);
  }

  return {
    get hasSession() {
      return SESSION_HEADER in session;
    },
    exchange: (body, message = parseMessage(body)) =>
      send({ body, message }, async (reply) => {
        const id = reply.headers.get(SESSION_HEADER);
        if (id) session[SESSION_HEADER] = id;
        const response = await readResponse(reply);
        if (reply.status !== 200) statuses.set(response, reply.status);
        const { protocolVersion, tools }: JsonObject = isObject(response.result) ? response.result : {};
        if (message?.method === 'tools/list') stateless.learn(tools);
        if (message?.method === 'initialize' && typeof protocolVersion === 'string') {
          session['mcp-protocol-version'] = protocolVersion;
        }
        return response;
      }),
    async notify(body) {
      const message = parseMessage(body);
      if (message?.method !== CANCELLED || !statelessRevision(message)) return post(body, message);
      // Without a Session, a request is cancelled by closing its response.
      for (const [abort, id] of inFlight) if (id === paramsOf(message).requestId) abort.abort();
    },
    onNotification: (listener) => void (onNotification = listener),
    statusOf: (response) => statuses.get(response),
    async close() {
      for (const abort of inFlight.keys()) abort.abort(new WireError('The connection is closed.'));
      if (!(SESSION_HEADER in session)) return;
      // A server may refuse to end a Session, or be gone already.
      await send({ ms: Math.min(timeoutMs, FAREWELL_MS) }, async () => undefined).catch(() => undefined);
    },
  };
}

/** Words whatever `fetch` threw. */
export function asWireError(error: unknown): WireError {
  if (error instanceof WireError) return error;
  // Node keeps the useful part, such as ECONNREFUSED, in the cause.
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return new WireError(`The connection failed: ${messageOf(cause) || (isObject(cause) && String(cause.code))}.`);
}

/** Makes a stream fail as soon as it has given more than `limit` bytes. */
export function bounded<Chunk extends Uint8Array>(body: ReadableStream<Chunk>, limit: number): ReadableStream<Chunk> {
  let size = 0;
  return body.pipeThrough(
    new TransformStream<Chunk, Chunk>({
      transform(chunk, stream) {
        size += chunk.length;
        if (size > limit) throw tooLarge(limit);
        stream.enqueue(chunk);
      },
    }),
  );
}

/** Gives the body of a reply, or the data of each of its events. */
async function* textsOf({ body, headers }: Response, limit: number): AsyncGenerator<string> {
  if (!body) return;
  const isStream = headers.get('content-type')?.includes('text/event-stream');
  const decoded = bounded(body, limit).pipeThrough(new TextDecoderStream());
  const reader = (isStream ? decoded.pipeThrough(new EventSourceParserStream()) : decoded).getReader();
  let whole = '';
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (typeof next.value === 'string') whole += next.value;
    else yield next.value.data;
  }
  if (!isStream) yield whole;
}

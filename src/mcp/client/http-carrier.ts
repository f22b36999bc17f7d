import { isObject, type JsonObject } from '../../protocol/json.ts';
import { CALLBACK, checkOptions, DELAY, FLAG, HEADERS, LONGEST_DELAY_MS, wholeNumber } from '../../protocol/options.ts';
import type { Tap } from '../port.ts';
import { CANCELLED, paramsOf, statelessRevision } from '../revisions.ts';
import { depthFault, givenUp, inbox, isResponse, parseMessage, REPLY_LIMITS, tooLate } from './carrier.ts';
import { WireError, type Carrier, type ExchangeOptions } from './carrier.ts';
import { asWireError, fetchWithinOrigin, isEventStream, textsOf, type StreamPosition } from './http-reply.ts';
import { StatelessHeaders } from './stateless-headers.ts';

export interface HttpCarrierOptions {
  readonly headers?: Record<string, string>;
  /** How long one exchange may take. The default is 10 seconds. */
  readonly timeoutMs?: number;
  /** The most that is read of one message. The default is 64 MiB. */
  readonly replyBytes?: number;
  /** Opens the stream on which a Session's server sends what belongs to no request. */
  readonly listens?: boolean;
  readonly tap?: Tap;
}

/** A carrier over HTTP. */
export interface HttpCarrier extends Carrier {
  /** The `Mcp-Session-Id`, if the server has given one that could be read. */
  readonly sessionId: string | undefined;
}

const SESSION_HEADER = 'mcp-session-id';
/** How long closing waits for the server to end the Session. */
const FAREWELL_MS = 2000;
const RETRY_MS = 1000;
const LEAST_RETRY_MS = 10;
const OPTIONS = { headers: HEADERS, timeoutMs: DELAY, replyBytes: wholeNumber(1), listens: FLAG, tap: CALLBACK };

/** Makes what `connectHost` needs to reach a Streamable HTTP endpoint of either era. */
export function httpTransport(endpoint: string | URL, headers?: Record<string, string>): HttpCarrier {
  return httpCarrier(endpoint, { headers, listens: true });
}

/** Makes a carrier to a Streamable HTTP endpoint of either era, which may reply in JSON or as an event stream. */
export function httpCarrier(endpoint: string | URL, options: HttpCarrierOptions = {}): HttpCarrier {
  checkOptions('httpCarrier', options, OPTIONS);
  // The error of `fetch` would repeat a password.
  const { protocol = '', username, password }: Partial<URL> = URL.canParse(endpoint) ? new URL(endpoint) : {};
  if (!/^https?:$/.test(protocol) || username || password)
    throw new TypeError('An endpoint must be an http or https address. Credentials go in an Authorization header.');
  const { headers: given = {}, timeoutMs = 10_000, replyBytes = REPLY_LIMITS.bytes, listens, tap } = options;
  const stateless = new StatelessHeaders();
  const inFlight = new Map<AbortController, unknown>();
  const statuses = new WeakMap<JsonObject, number>();
  let session: Record<string, string> = {};
  let closed: WireError | undefined;

  /** Does some requests, which end when their time is up, when they are cancelled by `id`, or when the carrier closes. */
  async function within<Result>(
    { timeoutMs: ms, signal }: ExchangeOptions,
    id: unknown,
    work: (signal: AbortSignal) => Promise<Result>,
  ) {
    const abort = new AbortController();
    const giveUp = (): void => abort.abort(givenUp());
    if (signal?.aborted) giveUp();
    signal?.addEventListener('abort', giveUp);
    const timer = ms === undefined ? undefined : setTimeout(() => abort.abort(tooLate(ms)), ms);
    inFlight.set(abort, id);
    try {
      return await work(abort.signal);
    } catch (error) {
      throw asWireError(abort.signal.reason ?? error);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', giveUp);
      inFlight.delete(abort);
      // Drops what is left of the reply.
      abort.abort();
    }
  }

  function request(method: string, own: Record<string, string>, signal: AbortSignal, body?: string): Promise<Response> {
    const headers = new Headers({ 'content-type': 'application/json', accept: 'application/json, text/event-stream' });
    for (const [name, value] of Object.entries({ ...given, ...own })) headers.set(name, value);
    return fetchWithinOrigin(endpoint, { method, headers, body, signal });
  }

  function post(body: string, message: JsonObject | undefined, signal: AbortSignal): Promise<Response> {
    if (closed) throw closed;
    if (message?.method === 'initialize' || statelessRevision(message)) session = {};
    tap?.('sent', body);
    return request('POST', stateless.of(body, message) ?? session, signal, body);
  }

  const deliver = (body: string, message?: JsonObject): Promise<void> =>
    within({ timeoutMs }, undefined, async (signal) => void (await post(body, message, signal)));

  const { take, ...unasked } = inbox(deliver);

  /** Reads a reply up to its response, and sees to whatever else the server sends on the way. */
  async function read(reply: Response, position: StreamPosition, id: unknown): Promise<JsonObject | undefined> {
    for await (const text of textsOf(reply, replyBytes, position)) {
      const message = parseMessage(text);
      if (!message) continue;
      const fault = depthFault(message);
      if (fault) throw fault;
      tap?.('received', text);
      if (!isResponse(message)) take(message);
      // A resumed stream may repeat another request's response. An HTTP refusal may name no request.
      else if (id === undefined || (message.id ?? id) === id || !reply.ok) return message;
    }
    return undefined;
  }

  /** Reads a reply, and resumes its event stream for as long as the server gives a place to resume from. */
  async function follow(
    first: Response,
    signal: AbortSignal,
    id: unknown,
    isEndless = false,
  ): Promise<JsonObject | undefined> {
    const position: StreamPosition = { retryMs: RETRY_MS };
    const ofSession = session;
    const canResume = (): boolean => ofSession === session && (isEndless || position.lastEventId !== undefined);
    for (let reply = first; ;) {
      const response = await read(reply, position, id).catch((error: unknown) => {
        if (error instanceof WireError || signal.aborted || !canResume()) throw error;
      });
      if (response || !canResume()) return response ?? undefined;
      await delay(Math.min(Math.max(position.retryMs, LEAST_RETRY_MS), LONGEST_DELAY_MS), signal);
      const { lastEventId } = position;
      reply = await request('GET', { ...ofSession, ...(lastEventId && { 'last-event-id': lastEventId }) }, signal);
      // Its status is not the request's, which may well have been served.
      if (!reply.ok || !isEventStream(reply)) throw new WireError('The event stream broke off, and cannot be resumed.');
    }
  }

  async function listen(signal: AbortSignal): Promise<void> {
    const reply = await request('GET', session, signal);
    if (reply.ok && isEventStream(reply)) await follow(reply, signal, undefined, true);
  }

  return {
    get sessionId() {
      return session[SESSION_HEADER];
    },
    hasSession: () => SESSION_HEADER in session,
    exchange: (body, message = parseMessage(body), options) =>
      within({ timeoutMs: options?.timeoutMs ?? timeoutMs, signal: options?.signal }, message?.id, async (signal) => {
        const reply = await post(body, message, signal);
        const id = reply.headers.get(SESSION_HEADER);
        if (id && message?.method === 'initialize') session[SESSION_HEADER] = id;
        const asked = typeof message?.id === 'object' ? undefined : message?.id;
        const response = await (statelessRevision(message)
          ? read(reply, { retryMs: 0 }, asked)
          : follow(reply, signal, asked));
        if (!response)
          throw new WireError(`The answer was HTTP ${reply.status}, with no JSON-RPC response.`, reply.status);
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
      if (message?.method === CANCELLED && statelessRevision(message)) {
        // Without a Session, a request is cancelled by closing its response.
        for (const [abort, id] of inFlight) if (id === paramsOf(message).requestId) abort.abort();
        return;
      }
      await deliver(body, message);
      // A server need not offer that stream, and a request finds out for itself if the server has gone.
      if (listens && message?.method === 'notifications/initialized')
        within({}, undefined, listen).catch(() => undefined);
    },
    ...unasked,
    statusOf: (response) => statuses.get(response),
    async close() {
      closed ??= new WireError('The connection is closed.');
      for (const abort of inFlight.keys()) abort.abort(closed);
      if (!(SESSION_HEADER in session)) return;
      // A server may refuse to end a Session, or be gone already.
      const farewell = within({ timeoutMs: Math.min(timeoutMs, FAREWELL_MS) }, undefined, (signal) =>
        request('DELETE', session, signal),
      );
      await farewell.catch(() => undefined);
    },
  };
}

function delay(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal.addEventListener('abort', end);
  });
}

import type { CarrierError } from '../../host/connection.ts';
import { isObject, nestsDeeperThan, parseJson, type JsonObject } from '../../protocol/json.ts';
import { parseAnswer, writeAsSent } from '../../protocol/numbers.ts';
import { checkOptions, DELAY } from '../../protocol/options.ts';
import type { TextPort } from '../port.ts';
import { CARRIER_CODES } from '../revisions.ts';

export interface ExchangeOptions {
  /** In place of the carrier's own. */
  readonly timeoutMs?: number;
  /** Stops the wait. */
  readonly signal?: AbortSignal;
}

/** Gives the `result` or the `error` that answers a server's own request. */
type Responder = (request: JsonObject) => Promise<JsonObject>;

/** Takes a text to a server, whatever the text is, and brings the response back. */
export interface Carrier {
  /** Throws a `WireError` if no JSON-RPC response comes. `request` is the text as a value, where it is a sound one. */
  exchange(text: string, request?: JsonObject, options?: ExchangeOptions): Promise<JsonObject>;
  notify(text: string): Promise<void>;
  close(): Promise<void>;
  /** Sets who answers the server's own requests, apart from `ping`. Without that, they are refused. */
  onRequest?(responder: Responder): void;
  /** Adds a listener for the server's notifications. */
  onNotification?(listener: (message: JsonObject) => void): void;
  /** Tells whether the server holds a Session, where it could do without one. */
  hasSession?(): boolean;
  /** Gives the HTTP status that a response came with, unless it was 200. */
  statusOf?(response: JsonObject): number | undefined;
}

/** The most that a client reads of one reply. */
export const REPLY_LIMITS = { bytes: 64 * 1024 * 1024, depth: 256 } as const;

type NoAnswer = NonNullable<CarrierError['reason']>;

/** Thrown when a server gives no JSON-RPC response. `status` is set if it answered over HTTP at all. */
export class WireError extends Error {
  override name = 'WireError';
  readonly status: number | undefined;
  readonly reason: NoAnswer;

  constructor(message: string, status?: number, reason: NoAnswer = status === undefined ? 'connection' : 'http') {
    super(message);
    this.status = status;
    this.reason = reason;
  }
}

export const tooLate = (ms: number): WireError =>
  new WireError(`No answer came within ${ms} ms.`, undefined, 'timeout');

export function tooLarge(bytes: number): WireError {
  const limit = bytes % 2 ** 20 === 0 ? `${bytes / 2 ** 20} MiB` : `${bytes} bytes`;
  return new WireError(`The answer is larger than ${limit}, and was not read.`, undefined, 'too-large');
}

/** Says why a message is too deep for the code that would walk it, if it is. */
export function depthFault(message: JsonObject): WireError | undefined {
  if (!nestsDeeperThan(message, REPLY_LIMITS.depth)) return undefined;
  return new WireError(`The answer nests more than ${REPLY_LIMITS.depth} levels deep.`, undefined, 'too-deep');
}

/** Reads a text as a JSON-RPC message, if it is one. */
export function parseMessage(text: string): JsonObject | undefined {
  const value = parseJson(text, parseAnswer);
  return isObject(value) && value.jsonrpc === '2.0' ? value : undefined;
}

export const isResponse = (message: JsonObject): boolean => 'result' in message || 'error' in message;

export const givenUp = (): WireError => new WireError('The request was cancelled.');

/** Sees to what a server sends of its own accord. `reply` sends a response back. */
export function inbox(
  reply: (text: string) => Promise<void>,
): Required<Pick<Carrier, 'onNotification' | 'onRequest'>> & { take(message: JsonObject): void } {
  const listeners: ((message: JsonObject) => void)[] = [];
  let respond: Responder = async () => ({
    error: { code: CARRIER_CODES.noSuchMethod, message: 'This client has no such method.' },
  });
  return {
    onNotification: (listener) => void listeners.push(listener),
    onRequest: (responder) => void (respond = responder),
    take(message) {
      if (!('id' in message)) return listeners.forEach((listener) => listener(message));
      const body = message.method === 'ping' ? Promise.resolve({ result: {} }) : respond(message);
      // If the connection has gone, the requests that wait on it say so.
      body.then((it) => reply(writeAsSent({ jsonrpc: '2.0', id: message.id, ...it }))).catch(() => undefined);
    },
  };
}

/** A port whose `send` may return a promise, and reject it. */
export type FalliblePort = Pick<TextPort, 'listen'> & { send(text: string): unknown; close(): unknown };

/** The key under which a text with no known id waits. Such texts go one at a time. */
const UNKNOWN_ID = Symbol();

/** Makes a carrier of a port. Sound requests travel side by side, and are matched with their responses by id. */
export function portCarrier(port: FalliblePort, timeoutMs = 10_000): Carrier {
  checkOptions('portCarrier', { timeoutMs }, { timeoutMs: DELAY });
  const waiting = new Map<unknown, (response: JsonObject | Error) => void>();
  let queue: Promise<unknown> = Promise.resolve();
  let closed: WireError | undefined;

  const send = async (text: string): Promise<void> => void (await port.send(text));
  const { take, ...unasked } = inbox(send);
  const failAll = (error: WireError): void => waiting.forEach((settle) => settle(error));
  const end = (): void => failAll((closed ??= new WireError('The connection is closed.')));

  function receive(text: string): void {
    if (text.length > REPLY_LIMITS.bytes) return failAll(tooLarge(REPLY_LIMITS.bytes));
    const message = parseMessage(text);
    if (!message) return;
    if (isResponse(message)) {
      // An error that names no request can only be placed while one request waits.
      const only = (message.id ?? null) === null && waiting.size === 1 ? [...waiting.values()][0] : undefined;
      (waiting.get(message.id) ?? waiting.get(UNKNOWN_ID) ?? only)?.(depthFault(message) ?? message);
    } else take(message);
  }

  const exchange = (
    text: string,
    id: unknown,
    { timeoutMs: ms = timeoutMs, signal }: ExchangeOptions,
  ): Promise<JsonObject> =>
    new Promise((resolve, reject) => {
      if (closed || signal?.aborted) return reject(closed ?? givenUp());
      const giveUp = (): void => settle(givenUp());
      signal?.addEventListener('abort', giveUp);
      const timer = setTimeout(() => settle(tooLate(ms)), ms);
      const settle = (response: JsonObject | Error): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', giveUp);
        if (waiting.get(id) === settle) waiting.delete(id);
        if (response instanceof Error) reject(response);
        else resolve(response);
      };
      waiting.set(id, settle);
      send(text).catch((error: unknown) => settle(error instanceof Error ? error : new WireError(String(error))));
    });

  port.listen(receive, end);
  return {
    exchange(text, request, options = {}) {
      if (request) return exchange(text, request.id, options);
      const response = queue.then(() => exchange(text, UNKNOWN_ID, options));
      queue = response.catch(() => undefined);
      return response;
    },
    notify: send,
    ...unasked,
    async close() {
      end();
      await port.close();
    },
  };
}

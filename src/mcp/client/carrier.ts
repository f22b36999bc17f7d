import type { CarrierError } from '../../host/connection.ts';
import { isObject, nestsDeeperThan, parseJson, type JsonObject } from '../../protocol/json.ts';
import { parseAnswer } from '../../protocol/numbers.ts';
import { checkOptions, DELAY } from '../../protocol/options.ts';
import type { TextPort } from '../port.ts';
import { CARRIER_CODES } from '../revisions.ts';

/** Takes a text to a server, whatever the text is, and brings the response back. */
export interface Carrier {
  /** Throws a `WireError` if no JSON-RPC response comes. `request` is the text as a value, where it is a sound one. */
  exchange(text: string, request?: JsonObject, timeoutMs?: number): Promise<JsonObject>;
  notify(text: string): Promise<void>;
  close(): Promise<void>;
  /** Sets the one listener for the server's notifications. */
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
  return new WireError(`The answer nests more than ${REPLY_LIMITS.depth} deep.`, undefined, 'too-deep');
}

/** Reads a text as a JSON-RPC message, if it is one. */
export function parseMessage(text: string): JsonObject | undefined {
  const value = parseJson(text, parseAnswer);
  return isObject(value) && value.jsonrpc === '2.0' ? value : undefined;
}

export const isResponse = (message: JsonObject): boolean => 'result' in message || 'error' in message;

/** Answers a server's own request. This client declares no capability, so it knows only `ping`. */
export function answerServer({ id, method }: JsonObject): string {
  const error = { code: CARRIER_CODES.noSuchMethod, message: 'This client has no such method.' };
  return JSON.stringify({ jsonrpc: '2.0', id, ...(method === 'ping' ? { result: {} } : { error }) });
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
  let onNotification: ((message: JsonObject) => void) | undefined;
  let closed: WireError | undefined;

  const send = async (text: string): Promise<void> => void (await port.send(text));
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
    } else if ('id' in message) send(answerServer(message)).catch(end);
    else onNotification?.(message);
  }

  const exchange = (text: string, id: unknown, ms: number): Promise<JsonObject> =>
    new Promise((resolve, reject) => {
      if (closed) return reject(closed);
      const timer = setTimeout(() => settle(tooLate(ms)), ms);
      const settle = (response: JsonObject | Error): void => {
        clearTimeout(timer);
        if (waiting.get(id) === settle) waiting.delete(id);
        if (response instanceof Error) reject(response);
        else resolve(response);
      };
      waiting.set(id, settle);
      send(text).catch((error: unknown) => settle(error instanceof Error ? error : new WireError(String(error))));
    });

  port.listen(receive, end);
  return {
    exchange(text, request, ms = timeoutMs) {
      if (request) return exchange(text, request.id, ms);
      const response = queue.then(() => exchange(text, UNKNOWN_ID, ms));
      queue = response.catch(() => undefined);
      return response;
    },
    notify: send,
    onNotification: (listener) => void (onNotification = listener),
    async close() {
      end();
      await port.close();
    },
  };
}

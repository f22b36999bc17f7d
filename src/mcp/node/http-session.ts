import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage, JSONRPCRequest, RequestId } from '@modelcontextprotocol/sdk/types.js';
import type { Caller } from '../../server/language.ts';
import { errorMessage } from '../server/messages.ts';
import { CANCELLED, CARRIER_CODES, paramsOf } from '../revisions.ts';

const MAY_HAVE_BEGUN = 'If the request had started, the server is stopping it, but it may already have had effects.';
const ENDED = `The Session ended before this request finished. ${MAY_HAVE_BEGUN}`;
const WAS_CANCELLED = `The request was cancelled. ${MAY_HAVE_BEGUN}`;

/**
 * The transport of one HTTP Session: each request gets one plain response. The SDK's own HTTP transport turns away
 * clients that do not accept an event stream, which Pilotage never needs (III 8.2).
 */
export class HttpSession implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;
  readonly #waiting = new Map<unknown, { clientId: RequestId; caller: Caller; respond: (response: object) => void }>();
  readonly #idle: NodeJS.Timeout;
  readonly #onEnd: () => void;
  #lastId = 0;

  constructor(idleMs: number, onEnd: () => void) {
    this.#idle = setTimeout(() => (this.#waiting.size > 0 ? this.touch() : void this.close()), idleMs).unref();
    this.#onEnd = onEnd;
  }

  /** Puts off the expiry. A Session is idle only from its last answer on, so it never ends in the middle of a Run. */
  touch(): void {
    this.#idle.refresh();
  }

  /** Answers a request. It travels under an id of the Session's own, so two that share an id cannot cross. */
  answer(request: JSONRPCRequest, caller: Caller): Promise<object> {
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      this.#waiting.set(id, {
        clientId: request.id,
        caller,
        respond: (response) => resolve({ ...response, id: request.id }),
      });
      this.onmessage?.({ ...request, id });
    });
  }

  /** Gives the sender of a request that is under way, with the roles that they had when they sent it. */
  callerOf(id: RequestId): Caller | undefined {
    return this.#waiting.get(id)?.caller;
  }

  /** Passes on a message that gets no response. A cancelled request gets one all the same, to end its HTTP exchange. */
  deliver(message: JSONRPCMessage): void {
    if (!('method' in message) || message.method !== CANCELLED) return this.onmessage?.(message);
    for (const [requestId, { clientId, respond }] of this.#waiting) {
      if (clientId !== paramsOf(message).requestId) continue;
      this.onmessage?.({ ...message, params: { requestId } });
      this.#waiting.delete(requestId);
      respond(errorMessage(CARRIER_CODES.internal, WAS_CANCELLED));
    }
  }

  async start(): Promise<void> {
    // There is no channel to open: requests arrive through `answer`.
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message) return;
    this.#waiting.get(message.id)?.respond(message);
    if (this.#waiting.delete(message.id)) this.touch();
  }

  async close(): Promise<void> {
    clearTimeout(this.#idle);
    for (const { respond } of this.#waiting.values()) respond(errorMessage(CARRIER_CODES.internal, ENDED));
    this.#waiting.clear();
    this.#onEnd();
    this.onclose?.();
  }
}

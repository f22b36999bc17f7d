import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage, JSONRPCRequest } from '@modelcontextprotocol/sdk/types.js';
import { errorMessage } from '../messages.ts';
import { CARRIER_CODES } from '../revisions.ts';

/**
 * The transport of one HTTP Session: each request gets one plain response. The SDK's own HTTP transport turns away
 * clients that do not accept an event stream, which Pilotage never needs (III 8.2).
 */
export class HttpSession implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;
  readonly #waiting = new Map<unknown, (response: object) => void>();
  readonly #idle: NodeJS.Timeout;
  readonly #onEnd: () => void;
  #lastId = 0;

  constructor(idleMs: number, onEnd: () => void) {
    this.#idle = setTimeout(() => void this.close(), idleMs).unref();
    this.#onEnd = onEnd;
  }

  /** Puts off the expiry. */
  touch(): void {
    this.#idle.refresh();
  }

  /** Answers a request. It travels under an id of the Session's own, so two that share an id cannot cross. */
  answer(request: JSONRPCRequest): Promise<object> {
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      this.#waiting.set(id, (response) => resolve({ ...response, id: request.id }));
      this.onmessage?.({ ...request, id });
    });
  }

  async start(): Promise<void> {
    // There is no channel to open: requests arrive through `answer`.
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message) return;
    this.#waiting.get(message.id)?.(message);
    this.#waiting.delete(message.id);
  }

  async close(): Promise<void> {
    clearTimeout(this.#idle);
    for (const respond of this.#waiting.values())
      respond(errorMessage(CARRIER_CODES.internal, 'The Session has ended.'));
    this.#waiting.clear();
    this.#onEnd();
    this.onclose?.();
  }
}

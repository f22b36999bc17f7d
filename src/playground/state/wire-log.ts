import { signal } from '@preact/signals';
import { isObject, type JsonObject } from '../../protocol/json.ts';

/** A message from the Host as it crossed the port, and the answer to it. A notification gets none. */
export interface Exchange {
  readonly number: number;
  readonly method: string;
  /** The tool of a `tools/call`. */
  readonly tool?: string;
  readonly isNotification: boolean;
  readonly sent: string;
  readonly received?: string;
  readonly ms?: number;
}

/** What the log keeps. Past a limit the oldest exchanges go, but never those that opened the first Session. */
export const WIRE_LIMITS = { superseded: 50, exchanges: 1000, characters: 8_000_000 } as const;

/** `initialize` and `notifications/initialized`. */
const HANDSHAKE = 2;

/** The tool that every keystroke calls. */
export const TYPING_TOOL = 'validate_flow';

/** Listens to the text on one port. */
export interface WireTap {
  sent(text: string): void;
  received(text: string): void;
  /** Gives the number of the request that has waited longest for its answer. */
  oldestUnanswered(): number | undefined;
}

/** Every JSON-RPC message between the Host and the engine. */
export class WireLog {
  readonly exchanges = signal<readonly Exchange[]>([]);
  /** How many exchanges the limits have pushed out. */
  readonly dropped = signal(0);
  #count = 0;

  /** Starts on a new port, whose request ids are its own. */
  tap(): WireTap {
    const waiting = new Map<unknown, { number: number; since: number }>();
    return {
      sent: (text) => {
        const { id, method, params } = readMessage(text);
        const number = ++this.#count;
        const isNotification = id === undefined || method === undefined;
        const tool = method === 'tools/call' && isObject(params) ? String(params.name) : undefined;
        if (!isNotification) waiting.set(id, { number, since: performance.now() });
        this.#keep([...this.exchanges.peek(), { number, method: String(method), tool, isNotification, sent: text }]);
      },
      received: (text) => {
        const { id, method = 'response' } = readMessage(text);
        const request = waiting.get(id);
        waiting.delete(id);
        const all = this.exchanges.peek();
        if (request) {
          const answer = { received: text, ms: performance.now() - request.since };
          this.#keep(all.map((known) => (known.number === request.number ? { ...known, ...answer } : known)));
        } else {
          const number = ++this.#count;
          this.#keep([...all, { number, method: String(method), isNotification: true, sent: '', received: text }]);
        }
      },
      oldestUnanswered: () => waiting.values().next().value?.number,
    };
  }

  #keep(all: readonly Exchange[]): void {
    const superseded = all.filter((exchange, index) => isTyping(exchange) && isTyping(all[index + 1]));
    const stale = new Set(superseded.slice(0, -WIRE_LIMITS.superseded));
    const kept = all.filter((exchange) => !stale.has(exchange));
    let size = kept.reduce((sum, exchange) => sum + sizeOf(exchange), 0);
    while (kept.length > HANDSHAKE + 1 && (kept.length > WIRE_LIMITS.exchanges || size > WIRE_LIMITS.characters)) {
      size -= sizeOf(kept.splice(HANDSHAKE, 1)[0]);
    }
    this.exchanges.value = kept;
    this.dropped.value = this.dropped.peek() + all.length - kept.length;
  }
}

/** One line of the log: an exchange, and the validations that came straight before it if it is one itself. */
export interface WireRow {
  readonly exchange: Exchange;
  readonly superseded: readonly Exchange[];
}

/** Folds each burst of validations into its last, so that typing does not bury the rest. */
export function foldTyping(exchanges: readonly Exchange[]): WireRow[] {
  const rows: WireRow[] = [];
  let superseded: Exchange[] = [];
  exchanges.forEach((exchange, index) => {
    if (isTyping(exchange) && isTyping(exchanges[index + 1])) {
      superseded.push(exchange);
    } else {
      rows.push({ exchange, superseded });
      superseded = [];
    }
  });
  return rows;
}

/** Writes the messages as JSON Lines, each exactly as it passed, every answer after its request. */
export function exportWire(exchanges: readonly Exchange[]): string {
  return exchanges
    .flatMap(({ sent, received }) => [sent, received].filter(Boolean).map((line) => `${line}\n`))
    .join('');
}

/** Reads one JSON-RPC message. Text that is none has no members. */
export function readMessage(text: string): JsonObject {
  try {
    const message: unknown = JSON.parse(text);
    return isObject(message) ? message : {};
  } catch {
    return {};
  }
}

function isTyping(exchange: Exchange | undefined): boolean {
  return exchange?.tool === TYPING_TOOL;
}

function sizeOf(exchange: Exchange | undefined): number {
  return (exchange?.sent.length ?? 0) + (exchange?.received?.length ?? 0);
}

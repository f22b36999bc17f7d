import { signal } from '@preact/signals';
import { isObject, parseJson, type JsonObject } from '../../protocol/json.ts';
import { parseAnswer } from '../../protocol/numbers.ts';

/** A message from the Host as it was sent, and the answer to it. A notification gets none. */
export interface WireEntry {
  readonly number: number;
  readonly method: string;
  /** The tool of a `tools/call`. */
  readonly tool?: string;
  readonly isNotification: boolean;
  /** Counts the connections. Request ids are each one's own. */
  readonly connection: number;
  /** What made the call, if it was not the Host's own loop. */
  readonly cause?: 'typing' | 'hand';
  readonly sent: string;
  readonly received?: string;
  readonly ms?: number;
}

/** What the log keeps. Past a limit the oldest exchanges go, but never the first handshake or the latest call by hand. */
export const WIRE_LIMITS = { superseded: 50, exchanges: 1000, characters: 8_000_000 } as const;

/** `initialize` and `notifications/initialized`. */
const HANDSHAKE = 2;

/** Listens to the text of one connection. */
export interface WireTap {
  sent(text: string): void;
  received(text: string): void;
}

/** Every JSON-RPC message between the Host and one server. */
export class WireRecorder {
  readonly exchanges = signal<readonly WireEntry[]>([]);
  /** How many exchanges the limits have pushed out. */
  readonly dropped = signal(0);
  /** The tool that every keystroke calls. */
  typingTool: string | undefined;
  #byHand: string | undefined;
  #count = 0;
  #connections = 0;

  /** Says that the next call of a tool is one that the user made on purpose. */
  expectByHand(tool: string): void {
    this.#byHand = tool;
  }

  /** Forgets all, so that the messages of two servers never stand in one log. */
  clear(): void {
    this.exchanges.value = [];
    this.dropped.value = 0;
  }

  /** Starts on a new connection. What passes during `unheard` stays out of the log. */
  tap(): WireTap & { unheard<Result>(task: () => Promise<Result>): Promise<Result> } {
    let isHeard = true;
    const connection = ++this.#connections;
    const waiting = new Map<unknown, { number: number; since: number }>();
    return {
      unheard(task) {
        isHeard = false;
        return task().finally(() => (isHeard = true));
      },
      sent: (text) => {
        if (!isHeard) return;
        const { id, method, params } = readMessage(text);
        const number = ++this.#count;
        const isNotification = id === undefined || method === undefined;
        const tool = method === 'tools/call' && isObject(params) ? String(params.name) : undefined;
        if (!isNotification) waiting.set(id, { number, since: performance.now() });
        const cause = tool === undefined ? undefined : this.#causeOf(tool);
        const exchange = { number, connection, method: String(method ?? 'response'), tool, cause, isNotification };
        this.#keep([...this.exchanges.peek(), { ...exchange, sent: text }]);
      },
      received: (text) => {
        if (!isHeard) return;
        const { id, method } = readMessage(text);
        const request = method === undefined ? waiting.get(id) : undefined;
        if (request) waiting.delete(id);
        const all = this.exchanges.peek();
        if (request) {
          const answer = { received: text, ms: performance.now() - request.since };
          this.#keep(all.map((known) => (known.number === request.number ? { ...known, ...answer } : known)));
        } else {
          const number = ++this.#count;
          this.#keep([
            ...all,
            {
              number,
              connection,
              method: String(method ?? 'response'),
              isNotification: true,
              sent: '',
              received: text,
            },
          ]);
        }
      },
    };
  }

  #causeOf(tool: string): WireEntry['cause'] {
    if (tool !== this.#byHand) return tool === this.typingTool ? 'typing' : undefined;
    this.#byHand = undefined;
    return 'hand';
  }

  #keep(all: readonly WireEntry[]): void {
    const superseded = all.filter((exchange, index) => isTyping(exchange) && isTyping(all[index + 1]));
    const stale = new Set(superseded.slice(0, -WIRE_LIMITS.superseded));
    const kept = all.filter((exchange) => !stale.has(exchange));
    const spared = kept.findLast(({ cause }) => cause === 'hand');
    let size = kept.reduce((sum, exchange) => sum + (exchange === spared ? 0 : sizeOf(exchange)), 0);
    while (kept.length > WIRE_LIMITS.exchanges || size > WIRE_LIMITS.characters) {
      const oldest = kept[HANDSHAKE] === spared ? HANDSHAKE + 1 : HANDSHAKE;
      if (oldest >= kept.length - 1) break;
      size -= sizeOf(kept.splice(oldest, 1)[0]);
    }
    this.exchanges.value = kept;
    this.dropped.value = this.dropped.peek() + all.length - kept.length;
  }
}

/** One line of the log: an exchange, and the validations that came straight before it if it is one itself. */
export interface WireRow {
  readonly exchange: WireEntry;
  readonly superseded: readonly WireEntry[];
}

/** Folds each burst of validations into its last, so that typing does not bury the rest. */
export function foldTyping(exchanges: readonly WireEntry[]): WireRow[] {
  const rows: WireRow[] = [];
  let superseded: WireEntry[] = [];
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
export function exportWire(exchanges: readonly WireEntry[]): string {
  return exchanges
    .toSorted((one, other) => one.connection - other.connection)
    .flatMap(({ sent, received }) => [sent, received].filter(Boolean).map((line) => `${line}\n`))
    .join('');
}

/** Reads one JSON-RPC message. Text that is none has no members. */
export function readMessage(text: string): JsonObject {
  const message = parseJson(text, parseAnswer);
  return isObject(message) ? message : {};
}

function isTyping(exchange: WireEntry | undefined): boolean {
  return exchange?.cause === 'typing';
}

function sizeOf(exchange: WireEntry | undefined): number {
  return (exchange?.sent.length ?? 0) + (exchange?.received?.length ?? 0);
}

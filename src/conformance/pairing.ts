// Pairs the messages of a saved log by their ids, and notices where the ids show that it mixes several clients.
import type { JsonObject } from '../protocol/json.ts';

/** An exchange of a saved log, with the line on which it starts. */
export interface FiledExchange {
  request?: JsonObject | string;
  response?: JsonObject;
  readonly line: number;
  /** The client that the log names for it. A mixed exchange has a Session to itself. */
  session?: string | number;
  isMixed?: boolean;
}

/** What a Server sends of its own accord. Any other method is the Client's. */
const FROM_SERVER = /^(sampling\/|elicitation\/|roots\/list$|notifications\/(?!initialized$|cancelled$|roots\/))/;

/** The requests from one handshake to the next, or until the ids start again. */
interface Stretch {
  /** Where it starts among the exchanges of its client. */
  readonly start: number;
  readonly openingId?: unknown;
  readonly ids: Set<unknown>;
  /** The id that a client which counts would use next. */
  nextId?: unknown;
}

interface Waiting {
  readonly exchange: FiledExchange;
  readonly stretch: Stretch;
  /** The request with the same id that was sent, and given an answer, while this one waited. */
  rival?: FiledExchange;
}

function successorOf(id: unknown): unknown {
  if (typeof id === 'number') return id + 1;
  return typeof id === 'string' ? id.replace(/\d{1,15}$/, (digits) => String(Number(digits) + 1)) : undefined;
}

/** The messages that a log gives to one client, or all those that it gives to none. */
class Conversation {
  readonly exchanges: FiledExchange[] = [];
  /** From here on, the exchanges are those of several clients. */
  mixedFrom = Infinity;
  readonly #waiting = new Map<unknown, Waiting[]>();
  #stretch: Stretch = { start: 0, ids: new Set() };
  #earlier: Stretch | undefined;

  /** Notes a request of either party. */
  ask(exchange: FiledExchange, { id, method }: JsonObject): void {
    if (id === undefined) return;
    if (exchange.request) this.#follow(id, method === 'initialize' || method === 'server/discover');
    const waiting = this.#waiting.get(id) ?? [];
    waiting.push({ exchange, stretch: this.#stretch });
    this.#waiting.set(id, waiting);
  }

  /** Gives an answer to the latest request with its id, and tells whether there is one. */
  answer(message: JsonObject): boolean {
    const waiting = this.#waiting.get(message.id) ?? [];
    const asked = waiting.pop();
    if (!asked) return false;
    const { exchange, stretch, rival } = asked;
    if (!exchange.request) return true;
    const below = waiting.at(-1);
    if (below) below.rival = exchange;
    if (rival || stretch !== this.#stretch) this.#mix(stretch);
    // Two requests with one id were both answered, and nothing says which answer is whose.
    if (rival) delete rival.response;
    else exchange.response = message;
    return true;
  }

  #follow(id: unknown, isHandshake: boolean): void {
    const [stretch, earlier] = [this.#stretch, this.#earlier];
    if (isHandshake || stretch.ids.size === 0 || id === stretch.openingId) {
      if (stretch.ids.size > 0) this.#earlier = stretch;
      this.#stretch = { start: this.exchanges.length, openingId: id, ids: new Set() };
    } else if (id !== stretch.nextId && !this.#waiting.get(id)?.length) {
      // A client uses an id again only to repeat a request that got no answer, and one that has ended uses none.
      if (stretch.ids.has(id) || id === earlier?.nextId) this.#mix(earlier ?? stretch);
    }
    this.#stretch.ids.add(id);
    this.#stretch.nextId = successorOf(id);
  }

  #mix({ start }: Stretch): void {
    this.mixedFrom = Math.min(this.mixedFrom, start);
  }
}

/** Turns the messages of a log into its exchanges. */
export class Pairing {
  readonly #log: FiledExchange[] = [];
  readonly #conversations = new Map<string | undefined, Conversation>();

  /** Takes the next message. `client` is whom the log names for it. */
  take(message: JsonObject, line: number, client?: string): void {
    const conversation = this.#conversationOf(client);
    if (typeof message.method === 'string') {
      const exchange = FROM_SERVER.test(message.method) ? { response: message, line } : { request: message, line };
      conversation.ask(exchange, message);
      return this.add(exchange, client);
    }
    if (conversation.answer(message)) return;
    // Over HTTP a Session has no id until the answer to `initialize` gives it one.
    const isPlaced = client !== undefined && this.#conversationOf(undefined).answer(message);
    if (!isPlaced) this.add({ response: message, line }, client);
  }

  /** Takes an exchange that needs no pairing. */
  add(exchange: FiledExchange, client?: string): void {
    if (client !== undefined) exchange.session = client;
    this.#conversationOf(client).exchanges.push(exchange);
    this.#log.push(exchange);
  }

  /** Gives the log, once every message has been taken. */
  finish(): FiledExchange[] {
    let sessions = 0;
    for (const { exchanges, mixedFrom } of this.#conversations.values()) {
      for (const exchange of exchanges.slice(mixedFrom)) {
        exchange.isMixed = true;
        exchange.session = sessions++;
      }
    }
    return this.#log;
  }

  #conversationOf(client: string | undefined): Conversation {
    const conversation = this.#conversations.get(client) ?? new Conversation();
    this.#conversations.set(client, conversation);
    return conversation;
  }
}

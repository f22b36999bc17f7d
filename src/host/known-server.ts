import { canonicalJson, type JsonObject } from '../protocol/json.ts';
import { messageOf } from '../protocol/wording.ts';
import { readReply, type Answer } from './answers.ts';
import type { CarrierError, Connection, Discovery, Reply, SendOptions } from './connection.ts';
import { discover } from './discovery.ts';
import { SentKeys } from './sent-keys.ts';

/** In how many Sessions the Host tries a request that finds its Session ended. */
export const SESSION_TRIES = 3;
const MOST_TOKENS = 8;

/** A Server as the Host knows it: what it last discovered, and has sent. Calls here pass no gate, so it is internal. */
export class KnownServer {
  readonly connection: Connection;
  discovery: Discovery;
  readonly sentKeys: SentKeys;
  /** The latest validation under each of the latest catalog tokens. */
  readonly #validated = new Map<unknown, unknown>();
  #stale = false;
  #refreshing: Promise<CarrierError | undefined> | undefined;

  constructor(connection: Connection, discovery: Discovery, rememberedKeys: number) {
    this.sentKeys = new SentKeys(rememberedKeys);
    this.connection = connection;
    this.discovery = discovery;
    connection.onToolsChanged(() => this.expire());
  }

  /** Tells one Session of the connection from the next. */
  get session(): number {
    return this.connection.session?.() ?? 0;
  }

  get hasSession(): boolean {
    return this.connection.hasSession?.() ?? true;
  }

  noteValidation(token: string | undefined, validation: unknown): void {
    this.#validated.set(token, validation);
    if (this.#validated.size > MOST_TOKENS) this.#validated.delete(this.#validated.keys().next().value);
  }

  hasValidated(token: string, validation: unknown): boolean {
    return canonicalJson(this.#validated.get(token)) === canonicalJson(validation);
  }

  /** Has the next call discover again first (rediscover-on-notification). */
  expire(): void {
    this.#stale = true;
  }

  /** Discovers again if that is due. */
  async refresh(): Promise<CarrierError | undefined> {
    if (this.#stale) this.#refreshing ??= this.#rediscover().finally(() => (this.#refreshing = undefined));
    return this.#refreshing;
  }

  async call<Value>(
    name: string,
    args: JsonObject,
    fits: (value: unknown) => value is Value,
    options?: SendOptions,
  ): Promise<Answer<Value>> {
    return this.read(await this.connection.callTool(name, args, options), args, fits);
  }

  /** Reads the reply of one of Pilotage's tools, and notes any sign that the Server has changed. */
  read<Value>(reply: Reply, args: JsonObject, fits: (value: unknown) => value is Value): Answer<Value> {
    const answer = readReply(reply, fits);
    if (answer.type === 'request-error' && showsStaleness(answer.kind, args)) this.expire();
    return answer;
  }

  async #rediscover(): Promise<CarrierError | undefined> {
    this.#stale = false;
    try {
      this.discovery = await discover(this.connection);
      return undefined;
    } catch (error) {
      this.#stale = true;
      return { type: 'carrier-error', message: messageOf(error) };
    }
  }
}

/** rediscover-when-stateless. Its third sign, catalog drift, is an outcome, which the loop sees to. */
export function showsStaleness(kind: unknown, { run_id }: JsonObject): boolean {
  return kind === 'unknown_baseline' || (kind === 'not_found' && run_id === undefined);
}

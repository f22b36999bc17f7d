import type { JsonObject } from '../protocol/json.ts';
import { messageOf } from '../protocol/wording.ts';
import { readReply, type Answer } from './answers.ts';
import type { CarrierError, Connection } from './connection.ts';
import { discover, type Discovery } from './discovery.ts';

/** A connection together with what was last discovered on it. Calls made here pass no gate, so it stays internal. */
export class Link {
  readonly #connection: Connection;
  discovery: Discovery;
  #stale = false;
  #refreshing: Promise<CarrierError | undefined> | undefined;

  constructor(connection: Connection, discovery: Discovery) {
    this.#connection = connection;
    this.discovery = discovery;
    connection.onToolsChanged(() => this.expire());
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

  async call<Value>(name: string, args: JsonObject, fits: (value: unknown) => value is Value): Promise<Answer<Value>> {
    const answer = readReply(await this.#connection.callTool(name, args), fits);
    // rediscover-when-stateless
    if (answer.type === 'request-error' && answer.kind === 'unknown_baseline') this.expire();
    return answer;
  }

  async #rediscover(): Promise<CarrierError | undefined> {
    this.#stale = false;
    try {
      this.discovery = await discover(this.#connection);
      return undefined;
    } catch (error) {
      this.#stale = true;
      return { type: 'carrier-error', message: messageOf(error) };
    }
  }
}

import type { ErrorKind } from '../protocol/constants.ts';
import type { JsonObject } from '../protocol/json.ts';
import { messageOf } from '../protocol/wording.ts';
import { readReply, type Answer } from './answers.ts';
import type { CarrierError, Connection, Discovery } from './connection.ts';
import { discover } from './discovery.ts';
import { SentKeys } from './sent-keys.ts';

/** A Server as the Host knows it: what it last discovered, and has sent. Calls here pass no gate, so it is internal. */
export class KnownServer {
  readonly connection: Connection;
  discovery: Discovery;
  readonly sentKeys = new SentKeys();
  #stale = false;
  #refreshing: Promise<CarrierError | undefined> | undefined;

  constructor(connection: Connection, discovery: Discovery) {
    this.connection = connection;
    this.discovery = discovery;
    connection.onToolsChanged(() => this.expire());
  }

  /** Tells one Session of the connection from the next. */
  get session(): number {
    return this.connection.sessionsLost?.() ?? 0;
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
    sameSession = false,
  ): Promise<Answer<Value>> {
    const answer = readReply(await this.connection.callTool(name, args, { sameSession }), fits);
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
function showsStaleness(kind: ErrorKind, { run_id }: JsonObject): boolean {
  return kind === 'unknown_baseline' || (kind === 'not_found' && run_id === undefined);
}

import { isObject, type JsonObject } from '../../protocol/json.ts';
import { sleep, StoreRefusal } from '../task.ts';

/** The part of a `pg` Pool that the store uses. It never holds a connection between two statements. */
export interface PostgresPool {
  query(statement: { text: string; query_timeout?: number }, values?: unknown[]): Promise<{ rows: unknown[] }>;
  on?(event: 'error', listener: (error: Error) => void): unknown;
  readonly options?: { connectionTimeoutMillis?: number; query_timeout?: number };
}

/** How long a connection, or the answer to a statement, may take, unless the pool has limits of its own. */
export const SILENCE_MS = 5000;

/** A serialization failure and a deadlock. PostgreSQL has undone the statement, and asks for it again. */
const CONFLICTS = ['40001', '40P01'];
const TRIES = 10;

/** The SQLSTATEs of a database that is starting, stopping or out of reach, rather than refusing. */
const AWAY = /^(08|57P)/;

/** What a caller is told of a refusal, by the start of its SQLSTATE. The database's own words go to `onError` alone. */
const REASONS = Object.entries({
  '25006': 'it is read-only',
  '28': 'it does not accept the server’s login',
  '3D': 'it does not exist',
  '40': 'too many requests are changing the same rows',
  '42501': 'the server’s login lacks a privilege',
  '42P01': 'a table is missing',
  '53100': 'its disk is full',
  '53300': 'it has too many connections',
  '54': 'a value is too large for it',
  '57014': 'it cancelled a statement',
  P0001: 'its encoding or its tables are not compatible with this release of pilotage',
});

/** Checks that a pool is one, and sees to it that a lost connection neither ends the process nor stays in the pool. */
export function adoptPool(pool: PostgresPool): void {
  const repair = 'Write postgresStore(new pg.Pool({ connectionString })).';
  if (typeof pool?.query !== 'function')
    throw new TypeError(`postgresStore needs a Pool from the "pg" package. ${repair}`);
  if ('escapeLiteral' in pool) {
    throw new TypeError(
      `postgresStore needs a Pool, because a pg.Client cannot reconnect after it loses its connection. ${repair}`,
    );
  }
  // A pool with no listener ends the process when the database drops an idle connection. The next query reports it.
  pool.on?.('error', () => undefined);
  // By default a handshake that gets no answer keeps its place in the pool for ever, and no query can set this limit.
  if (pool.options) pool.options.connectionTimeoutMillis ||= SILENCE_MS;
}

/** Sends one statement, and again after a conflict. The pool closes a connection that gives no answer in time. */
export async function send(
  pool: PostgresPool,
  text: string,
  values?: unknown[],
  timeoutMs = pool.options?.query_timeout || SILENCE_MS,
): Promise<JsonObject[]> {
  for (let tries = 1; ; tries++) {
    try {
      const { rows } = await pool.query({ text, query_timeout: timeoutMs }, values);
      return rows.filter(isObject);
    } catch (error) {
      if (tries === TRIES || !CONFLICTS.includes(sqlState(error) ?? '')) throw error;
      await sleep(Math.random() * 2 ** tries);
    }
  }
}

/** Gives the code of an error that the database itself has sent. */
export function sqlState(error: unknown): string | undefined {
  return error instanceof Error && 'severity' in error && 'code' in error ? String(error.code) : undefined;
}

/** Tells a database that refuses from one that cannot be reached. */
export function asRefusal(error: unknown): StoreRefusal | undefined {
  const code = sqlState(error);
  if (code === undefined || AWAY.test(code)) return undefined;
  const [, reason = 'it reported an error'] = REASONS.find(([start]) => code.startsWith(start)) ?? [];
  return new StoreRefusal(`${reason} (PostgreSQL error ${code})`, { cause: error });
}

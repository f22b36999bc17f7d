import { isObject, type JsonObject } from '../../protocol/json.ts';
import type { NewRun, Owner, PromotionHead, Store, StoredRun } from './store.ts';

/** The part of a `pg` Pool that the store uses. It never holds a connection between two statements. */
export interface PostgresPool {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
  on?(event: 'error', listener: (error: Error) => void): unknown;
}

/** The SQL that makes each format of the tables from the one before. A released entry is never edited. */
const FORMATS = [
  `create table pilotage_runs (
     owner text not null,
     run_id text not null,
     key text,
     fetchable boolean not null,
     request text not null,
     record text,
     alive_until timestamptz not null,
     expires_at timestamptz not null,
     primary key (owner, run_id),
     unique (owner, key)
   );
   create index on pilotage_runs (expires_at);
   create table pilotage_promotions (
     owner text not null,
     language text not null,
     ref text not null,
     digest text not null,
     body text not null,
     drifted_on text,
     primary key (owner, language, ref)
   );`,
];

/** One statement, and so one transaction. The lock lets processes start together. */
const UPGRADE = `do $$ declare format integer; begin
  perform pg_advisory_xact_lock(hashtext('pilotage_format'));
  if to_regclass('pilotage_format') is null then
    create table if not exists pilotage_format (version integer not null);
    insert into pilotage_format select 0 where not exists (select from pilotage_format);
  end if;
  select version into format from pilotage_format;
  if format > ${FORMATS.length} then
    raise 'The pilotage tables have format %, and this release reads format ${FORMATS.length} at most. Upgrade pilotage.', format;
  end if;
  ${FORMATS.map((sql, at) => `if format <= ${at} then ${sql} update pilotage_format set version = ${at + 1}; end if;`).join('\n')}
end $$`;

/** A Run whose process has given no sign for this long is taken for lost. */
export const LEASE_MS = 3000;
const SWEEP_EVERY_MS = 60_000;
const SWEEP_ROWS = 1000;

// All times are the database's, so the clocks of the processes do not matter.
const after = (ms: string | number): string => `now() + ${ms}::float8 * interval '1 millisecond'`;

const FIND = `select run_id, request, record, alive_until > now() as alive from pilotage_runs
  where owner = $1 and (expires_at > now() or record is null and alive_until > now())`;

const BEGIN = `insert into pilotage_runs as old values ($1, $2, $3, $4, $5, null, ${after(LEASE_MS)}, ${after('$6')})
  on conflict (owner, key) do update set (run_id, fetchable, request, record, alive_until, expires_at) =
    (excluded.run_id, excluded.fetchable, excluded.request, null, excluded.alive_until, excluded.expires_at)
  where old.expires_at <= now() and (old.record is not null or old.alive_until <= now())
  returning run_id`;

const SWEEP = `delete from pilotage_runs where (owner, run_id) in (
    select owner, run_id from pilotage_runs where expires_at <= now() and (record is not null or alive_until <= now())
    limit ${SWEEP_ROWS} for update skip locked)
  returning run_id`;

/** Makes a store that processes share through PostgreSQL. It creates its tables on first use, and never ends the pool. */
export function postgresStore(pool: PostgresPool): Store {
  // A pool with no listener ends the process when the database drops an idle connection. The next query reports it.
  pool.on?.('error', () => undefined);
  return new PostgresStore(pool);
}

/** Names go in as JSON, because `text` holds neither NUL nor a lone surrogate. */
const asText = (name: string): string => JSON.stringify(name);
const fromText = (text: unknown): string => String(JSON.parse(String(text)));

class PostgresStore implements Store {
  readonly #pool: PostgresPool;
  /** The timers that renew the leases of this process's Runs. */
  readonly #heartbeats = new Map<string, ReturnType<typeof setInterval>>();
  #prepared: Promise<void> | undefined;
  #sweptAt = -Infinity;

  constructor(pool: PostgresPool) {
    this.#pool = pool;
  }

  prepare(): Promise<void> {
    return (this.#prepared ??= this.#pool.query(UPGRADE).then(
      () => undefined,
      (error: unknown) => {
        this.#prepared = undefined;
        throw error;
      },
    ));
  }

  async begin(owner: Owner, { runId, key, fetchable, request, keepMs }: NewRun): Promise<boolean> {
    const claimed = await this.#query(BEGIN, owner, asText(runId), key ?? null, fetchable, request, keepMs);
    if (claimed.length === 0) return false;
    const renew = `update pilotage_runs set alive_until = ${after(LEASE_MS)} where owner = $1 and run_id = $2`;
    // A renewal that fails only makes the Run look lost until it finishes.
    const beat = (): void => void this.#query(renew, owner, asText(runId)).catch(() => undefined);
    this.#heartbeats.set(runId, setInterval(beat, LEASE_MS / 3).unref());
    // What a failed sweep leaves is hidden already, and the next one takes it.
    this.#sweep().catch(() => undefined);
    return true;
  }

  async finish(owner: Owner, { runId, keepMs }: NewRun, record: string): Promise<void> {
    this.#stopHeartbeat(runId);
    const finish = `update pilotage_runs set record = $3, expires_at = ${after('$4')}
      where owner = $1 and run_id = $2 and record is null`;
    await this.#query(finish, owner, asText(runId), record, keepMs);
  }

  async forget(owner: Owner, runId: string): Promise<void> {
    this.#stopHeartbeat(runId);
    await this.#query('delete from pilotage_runs where owner = $1 and run_id = $2', owner, asText(runId));
  }

  async findRun(owner: Owner, runId: string): Promise<StoredRun | undefined> {
    const [row] = await this.#query(`${FIND} and run_id = $2 and fetchable`, owner, asText(runId));
    return row && storedRun(row);
  }

  async findKey(owner: Owner, key: string): Promise<StoredRun | undefined> {
    const [row] = await this.#query(`${FIND} and key = $2`, owner, key);
    return row && storedRun(row);
  }

  async listPromotions(owner: Owner, language: string): Promise<PromotionHead[]> {
    const list = 'select ref, digest, drifted_on from pilotage_promotions where owner = $1 and language = $2';
    return (await this.#query(list, owner, language)).map(({ ref, digest, drifted_on }) => ({
      ref: fromText(ref),
      digest: String(digest),
      ...(drifted_on !== null && { driftedOn: fromText(drifted_on) }),
    }));
  }

  async readPromotion(owner: Owner, language: string, ref: string): Promise<string | undefined> {
    const read = 'select body from pilotage_promotions where owner = $1 and language = $2 and ref = $3';
    const [row] = await this.#query(read, owner, language, asText(ref));
    return row && String(row.body);
  }

  async addPromotion(owner: Owner, language: string, { ref, digest }: PromotionHead, body: string): Promise<string> {
    // The update changes nothing. It is there so that the statement returns the row that won.
    const add = `insert into pilotage_promotions as old values ($1, $2, $3, $4, $5, null)
      on conflict (owner, language, ref) do update set digest = old.digest returning digest`;
    const [row] = await this.#query(add, owner, language, asText(ref), digest, body);
    return String(row?.digest);
  }

  async markDrift(owner: Owner, language: string, ref: string, driftedOn: string): Promise<void> {
    const mark = `update pilotage_promotions set drifted_on = $4
      where owner = $1 and language = $2 and ref = $3 and drifted_on is null`;
    await this.#query(mark, owner, language, asText(ref), asText(driftedOn));
  }

  async #query(text: string, { server, caller }: Owner, ...values: unknown[]): Promise<JsonObject[]> {
    await this.prepare();
    const { rows } = await this.#pool.query(text, [JSON.stringify([server, caller]), ...values]);
    return rows.filter(isObject);
  }

  #stopHeartbeat(runId: string): void {
    clearInterval(this.#heartbeats.get(runId));
    this.#heartbeats.delete(runId);
  }

  /** Deletes what has expired, in batches, at most once a minute. */
  async #sweep(): Promise<void> {
    if (performance.now() - this.#sweptAt < SWEEP_EVERY_MS) return;
    this.#sweptAt = performance.now();
    while ((await this.#pool.query(SWEEP)).rows.length === SWEEP_ROWS);
  }
}

function storedRun({ run_id, request, record, alive }: JsonObject): StoredRun {
  const run = { runId: fromText(run_id), request: String(request) };
  return typeof record === 'string'
    ? { ...run, state: 'finished', record }
    : { ...run, state: alive ? 'running' : 'lost' };
}

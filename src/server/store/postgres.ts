import { hashText } from '../../protocol/hash.ts';
import { utf8Size, type JsonObject } from '../../protocol/json.ts';
import { sleep } from '../task.ts';
import { adoptPool, asRefusal, send, SILENCE_MS, type PostgresPool } from './postgres-pool.ts';
import type { NewRun, Owner, PromotionHead, Store, StoredRun } from './store.ts';

export type { PostgresPool };

/** An owner of more bytes is stored as its hash, because an entry of an index holds about 2,700. */
const LONGEST_OWNER = 1024;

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
  `update pilotage_runs set owner = encode(sha256(convert_to(owner, 'UTF8')), 'hex') where octet_length(owner) > 1024;
   update pilotage_promotions set owner = encode(sha256(convert_to(owner, 'UTF8')), 'hex') where octet_length(owner) > 1024;`,
];

/** One statement, and so one transaction. The lock lets processes start together. */
const UPGRADE = `do $$ declare format integer; begin
  if getdatabaseencoding() not in ('UTF8', 'SQL_ASCII') then
    raise 'The database has the encoding %, which cannot store every character that a Run may contain. Use a database created with: createdb --encoding UTF8 --template template0 NAME', getdatabaseencoding();
  end if;
  perform pg_advisory_xact_lock(hashtext('pilotage_format'));
  if to_regclass('pilotage_format') is null then
    create table if not exists pilotage_format (version integer not null);
    insert into pilotage_format select 0 where not exists (select from pilotage_format);
  end if;
  select version into format from pilotage_format;
  if format > ${FORMATS.length} then
    raise 'The pilotage tables have format %, but this release reads only formats up to ${FORMATS.length}. Upgrade pilotage.', format;
  end if;
  ${FORMATS.map((sql, at) => `if format <= ${at} then ${sql} update pilotage_format set version = ${at + 1}; end if;`).join('\n')}
end $$`;

const UPGRADE_MS = 30_000;

/** A process renews the lease of its unfinished Runs three times in this time. */
export const LEASE_MS = 3000;
/**
 * A lease also runs out while the database is away. So a Run is lost only if its process stays silent for this much
 * longer while the database answers, which is time enough to give up on a dead connection and make a new one.
 */
export const GRACE_MS = SILENCE_MS + LEASE_MS / 3;
const LOOK_EVERY_MS = 250;
const SWEEP_EVERY_MS = 60_000;
const SWEEP_ROWS = 1000;

// All times are the database's, so the clocks of the processes do not matter.
const after = (ms: string | number): string => `now() + ${ms}::float8 * interval '1 millisecond'`;

const FIND = `select run_id, request, record, alive_until > now() as alive, alive_until = '-infinity' as lost
  from pilotage_runs where owner = $1 and (record is null or expires_at > now())`;

const BEGIN = `insert into pilotage_runs as old values ($1, $2, $3, $4, $5, null, ${after(LEASE_MS)}, 'infinity')
  on conflict (owner, key) do update set (run_id, fetchable, request, record, alive_until, expires_at) =
    (excluded.run_id, excluded.fetchable, excluded.request, null, excluded.alive_until, excluded.expires_at)
  where old.record is not null and old.expires_at <= now()
  returning run_id`;

const RENEW = `update pilotage_runs set alive_until = ${after(LEASE_MS)}
  where (owner, run_id) in (select * from unnest($1::text[], $2::text[])) and record is null`;

const GIVE_UP = `update pilotage_runs set alive_until = '-infinity'
  where owner = $1 and run_id = $2 and record is null and alive_until <= now()`;

const FINISH = `update pilotage_runs set record = coalesce(record, $3), expires_at = coalesce(${after('$4')}, 'infinity')
  where owner = $1 and run_id = $2`;

/** An empty row keeps the `run_id` for a day, so that a claim which the network delivers late is refused. */
const FORGET = `insert into pilotage_runs values ($1, $2, null, false, '{}', '{}', now(), now() + interval '1 day')
  on conflict (owner, run_id) do update set (key, fetchable, request, record, expires_at) =
    (null, false, excluded.request, excluded.record, excluded.expires_at)`;

const SWEEP = `delete from pilotage_runs where (owner, run_id) in (
    select owner, run_id from pilotage_runs where record is not null and expires_at <= now()
    limit ${SWEEP_ROWS} for update skip locked)
  returning run_id`;

/**
 * Makes a store that processes share through PostgreSQL. It creates its tables on first use, and never ends the pool.
 * A pool with no `connectionTimeoutMillis` is given one.
 */
export function postgresStore(pool: PostgresPool): Store {
  adoptPool(pool);
  return new PostgresStore(pool);
}

/** Names go in as JSON, because `text` holds neither NUL nor a lone surrogate. */
const asText = (name: string): string => JSON.stringify(name);
const fromText = (text: unknown): string => String(JSON.parse(String(text)));

function ownerText({ server, caller }: Owner): string {
  const text = JSON.stringify([server, caller]);
  return utf8Size(text) > LONGEST_OWNER ? hashText(text) : text;
}

class PostgresStore implements Store {
  readonly #pool: PostgresPool;
  /** The owner of each Run whose lease this process renews: from before its claim until its end has been written. */
  readonly #leases = new Map<string, string>();
  #heartbeat: ReturnType<typeof setInterval> | undefined;
  #prepared: Promise<void> | undefined;
  #sweptAt = -Infinity;

  constructor(pool: PostgresPool) {
    this.#pool = pool;
  }

  prepare(): Promise<void> {
    return (this.#prepared ??= send(this.#pool, UPGRADE, undefined, UPGRADE_MS).then(
      () => undefined,
      (error: unknown) => {
        this.#prepared = undefined;
        throw error;
      },
    ));
  }

  async begin(owner: Owner, { runId, key, fetchable, request }: NewRun): Promise<boolean> {
    this.#leases.set(runId, ownerText(owner));
    this.#heartbeat ??= setInterval(() => this.#renew(), LEASE_MS / 3).unref();
    const claimed = await this.#query(BEGIN, owner, asText(runId), key ?? null, fetchable, request);
    if (claimed.length === 0) this.#leases.delete(runId);
    // What a failed sweep leaves is hidden already, and the next one takes it.
    this.#sweep().catch(() => undefined);
    return claimed.length > 0;
  }

  async finish(owner: Owner, { runId, keepMs }: NewRun, record: string): Promise<void> {
    await this.#query(FINISH, owner, asText(runId), record, keepMs < Infinity ? keepMs : null);
    this.#leases.delete(runId);
  }

  async forget(owner: Owner, runId: string): Promise<void> {
    await this.#query(FORGET, owner, asText(runId));
    this.#leases.delete(runId);
  }

  findRun(owner: Owner, runId: string): Promise<StoredRun | undefined> {
    return this.#find(`${FIND} and run_id = $2 and fetchable`, owner, asText(runId));
  }

  findKey(owner: Owner, key: string): Promise<StoredRun | undefined> {
    return this.#find(`${FIND} and key = $2`, owner, key);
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

  async #query(text: string, owner: Owner, ...values: unknown[]): Promise<JsonObject[]> {
    try {
      await this.prepare();
      return await send(this.#pool, text, [ownerText(owner), ...values]);
    } catch (error) {
      throw asRefusal(error) ?? error;
    }
  }

  /** Reads a Run. If its lease has run out, this watches it for `GRACE_MS`, and notes the verdict for later readers. */
  async #find(text: string, owner: Owner, name: string): Promise<StoredRun | undefined> {
    // Only looks that the database answers are counted, so a time in which it stalls is not.
    for (let looks = 0; ; looks++) {
      const [row] = await this.#query(text, owner, name);
      if (!row) return undefined;
      const run = { runId: fromText(row.run_id), request: String(row.request) };
      if (typeof row.record === 'string') return { ...run, state: 'finished', record: row.record };
      if (row.alive || this.#leases.has(run.runId)) return { ...run, state: 'running' };
      if (row.lost) return { ...run, state: 'lost' };
      if (looks * LOOK_EVERY_MS < GRACE_MS) await sleep(LOOK_EVERY_MS);
      else await this.#query(GIVE_UP, owner, row.run_id);
    }
  }

  #renew(): void {
    if (this.#leases.size === 0) {
      clearInterval(this.#heartbeat);
      this.#heartbeat = undefined;
      return;
    }
    const leases = [[...this.#leases.values()], Array.from(this.#leases.keys(), asText)];
    // The next beat makes up for one that fails.
    send(this.#pool, RENEW, leases, LEASE_MS).catch(() => undefined);
  }

  /** Deletes what has expired, in batches, at most once a minute. */
  async #sweep(): Promise<void> {
    if (performance.now() - this.#sweptAt < SWEEP_EVERY_MS) return;
    this.#sweptAt = performance.now();
    while ((await send(this.#pool, SWEEP)).length === SWEEP_ROWS);
  }
}

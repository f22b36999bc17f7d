/** Whose records these are. No call on a Store ever reaches those of another owner. */
export interface Owner {
  /** The name of the server's definition, so that several servers can share a database. */
  readonly server: string;
  readonly caller: string;
}

/** A Run that is about to start. */
export interface NewRun {
  readonly runId: string;
  /** Whether `findRun` may give it. A Run that is kept only for replay cannot be fetched. */
  readonly fetchable: boolean;
  /** The hash of its idempotency key. */
  readonly key?: string;
  /** What the core needs to answer a repeat of the key, as JSON. */
  readonly request: string;
  /** How long to keep it, counted from its end. A Run that has not ended never expires, since it may still be going. */
  readonly keepMs: number;
}

/** A Run that has started. It is `lost` if its process has stopped showing signs of life. */
export type StoredRun = Pick<NewRun, 'runId' | 'request'> &
  ({ readonly state: 'running' | 'lost' } | { readonly state: 'finished'; readonly record: string });

/** A promoted program, without its body. */
export interface PromotionHead {
  readonly ref: string;
  /** Equal for equal programs. */
  readonly digest: string;
  /** The first entry seen to differ from the baseline. */
  readonly driftedOn?: string;
}

/**
 * Keeps Runs, idempotency keys and promoted programs. One that is given to a server must outlive the process, because
 * the manifest then promises a duration (duration-is-durable). What has expired is treated as absent.
 */
export interface Store {
  /** Makes the store ready, or rejects with the reason. Every other method does so by itself. */
  prepare(): Promise<void>;
  /** Notes a Run before it has any effect. Of all Runs with one key, exactly one gets true. */
  begin(owner: Owner, run: NewRun): Promise<boolean>;
  /** Gives a Run its record, as JSON, unless it has one, and keeps it for `keepMs` from now, which may be `Infinity`. */
  finish(owner: Owner, run: NewRun, record: string): Promise<void>;
  /** Takes back a Run and frees its key, also if `begin` failed and may or may not have noted it. */
  forget(owner: Owner, runId: string): Promise<void>;
  findRun(owner: Owner, runId: string): Promise<StoredRun | undefined>;
  findKey(owner: Owner, key: string): Promise<StoredRun | undefined>;
  listPromotions(owner: Owner, language: string): Promise<PromotionHead[]>;
  readPromotion(owner: Owner, language: string, ref: string): Promise<string | undefined>;
  /** Stores a body, as JSON, unless its ref is taken. Gives the digest of what the ref then holds. */
  addPromotion(owner: Owner, language: string, head: PromotionHead, body: string): Promise<string>;
  /** Sets `driftedOn`, unless it is set (promotion-mismatch-terminal). */
  markDrift(owner: Owner, language: string, ref: string, driftedOn: string): Promise<void>;
}

import type { NewRun, Owner, PromotionHead, Store, StoredRun } from './store.ts';

/** What the maps and objects around one Run weigh. */
const BYTES_A_RUN = 640;

interface HeldRun extends NewRun {
  /** UTF-8, whose size is known exactly and which nothing else can reach. */
  record?: Uint8Array;
  expiresAt: number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The default store. Each Session has one of its own, so there is only one owner. */
export class MemoryStore implements Store {
  /** How many Runs can be fetched. */
  fetchable = 0;
  readonly #rows = new Map<string, HeldRun>();
  /** The Runs that have ended and will expire, oldest first. */
  readonly #expiring = new Set<HeldRun>();
  readonly #keys = new Map<string, HeldRun>();
  readonly #promotions = new Map<string, Map<string, PromotionHead & { readonly body: string }>>();
  readonly #keepsWhileRoom: boolean;
  readonly #count: (bytes: number) => void;

  /**
   * `count` hears each change in the bytes that Runs take. With `keepsWhileRoom`, a Run that is past its time stays
   * until `expire` is called.
   */
  constructor(count: (bytes: number) => void, { keepsWhileRoom = false } = {}) {
    this.#keepsWhileRoom = keepsWhileRoom;
    this.#count = count;
  }

  get keys(): number {
    return this.#keys.size;
  }

  async prepare(): Promise<void> {
    // Memory needs no set-up.
  }

  async begin(_owner: Owner, run: NewRun): Promise<boolean> {
    if (run.key !== undefined && this.#keys.has(run.key)) return false;
    const row = { ...run, expiresAt: Infinity };
    this.#rows.set(run.runId, row);
    if (run.key !== undefined) this.#keys.set(run.key, row);
    if (run.fetchable) this.fetchable++;
    this.#count(BYTES_A_RUN);
    return true;
  }

  async finish(_owner: Owner, { runId, keepMs }: NewRun, record: string): Promise<void> {
    const row = this.#rows.get(runId);
    if (!row) return;
    row.expiresAt = performance.now() + keepMs;
    this.#expiring.delete(row);
    if (keepMs < Infinity) this.#expiring.add(row);
    if (row.record) return;
    row.record = encoder.encode(record);
    this.#count(row.record.length);
  }

  async forget(_owner: Owner, runId: string): Promise<void> {
    const row = this.#rows.get(runId);
    if (row) this.#drop(row);
  }

  async findRun(_owner: Owner, runId: string): Promise<StoredRun | undefined> {
    if (!this.#keepsWhileRoom) this.expire();
    const row = this.#rows.get(runId);
    return row?.fetchable ? read(row) : undefined;
  }

  async findKey(_owner: Owner, key: string): Promise<StoredRun | undefined> {
    if (!this.#keepsWhileRoom) this.expire();
    const row = this.#keys.get(key);
    return row && read(row);
  }

  async listPromotions(_owner: Owner, language: string): Promise<PromotionHead[]> {
    return Array.from(this.#promotions.get(language)?.values() ?? [], ({ body, ...head }) => head);
  }

  async readPromotion(_owner: Owner, language: string, ref: string): Promise<string | undefined> {
    return this.#promotions.get(language)?.get(ref)?.body;
  }

  async addPromotion(_owner: Owner, language: string, head: PromotionHead, body: string): Promise<string> {
    const byRef = this.#promotions.get(language) ?? new Map<string, PromotionHead & { body: string }>();
    const holder = byRef.get(head.ref) ?? { ...head, body };
    this.#promotions.set(language, byRef.set(head.ref, holder));
    return holder.digest;
  }

  async markDrift(_owner: Owner, language: string, ref: string, driftedOn: string): Promise<void> {
    const byRef = this.#promotions.get(language);
    const holder = byRef?.get(ref);
    if (holder && holder.driftedOn === undefined) byRef?.set(ref, { ...holder, driftedOn });
  }

  /** Drops the Runs whose time is over. All of one Session are kept equally long, so they are the oldest. */
  expire(): void {
    for (const row of this.#expiring) {
      if (row.expiresAt > performance.now()) return;
      this.#drop(row);
    }
  }

  #drop(row: HeldRun): void {
    const { runId, key, fetchable, record } = row;
    this.#expiring.delete(row);
    this.#rows.delete(runId);
    if (key !== undefined) this.#keys.delete(key);
    if (fetchable) this.fetchable--;
    this.#count(-BYTES_A_RUN - (record?.length ?? 0));
  }
}

function read({ runId, request, record }: HeldRun): StoredRun {
  return record
    ? { runId, request, state: 'finished', record: decoder.decode(record) }
    : { runId, request, state: 'running' };
}

import { fromStore, STORE_MS } from '../task.ts';
import type { NewRun, Owner, Store, StoredRun } from './store.ts';

/** No Run starts while the writes that have failed take this much memory. */
export const BACKLOG_BYTES = 64 * 1024 * 1024;

/** What a write weighs besides its record. */
const BYTES_A_WRITE = 4096;
const FIRST_WAIT_MS = 50;
const LONGEST_WAIT_MS = 1000;

interface Write {
  readonly owner: Owner;
  readonly send: () => Promise<void>;
  /** The Run whose record this writes. */
  readonly ended?: NewRun & { readonly record: string };
}

const backlogs = new WeakMap<Store, Backlog>();

const nameOf = ({ server, caller }: Owner, ...what: string[]): string => JSON.stringify([server, caller, ...what]);
const weigh = ({ ended }: Write): number => BYTES_A_WRITE + 2 * (ended?.record.length ?? 0);

/** Gives the one backlog that this process has for a Store. It outlives the Sessions that add to it. */
export function backlogOf(store: Store): Backlog {
  const backlog = backlogs.get(store) ?? new Backlog(store);
  backlogs.set(store, backlog);
  return backlog;
}

/**
 * The writes that tell of what has already happened, and so must reach the Store in the end. Each method rejects if its
 * first try fails. The write is then held, and tried until it succeeds.
 */
export class Backlog {
  readonly #store: Store;
  /** The writes that have failed, the next to try first. */
  readonly #writes = new Map<string, Write>();
  #bytes = 0;
  #isDraining = false;
  #addedAt = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  get isFull(): boolean {
    return this.#bytes >= BACKLOG_BYTES;
  }

  finish(owner: Owner, run: NewRun, record: string): Promise<void> {
    const send = (): Promise<void> => this.#store.finish(owner, run, record);
    return this.#write(nameOf(owner, run.runId), { owner, send, ended: { ...run, record } });
  }

  forget(owner: Owner, runId: string): Promise<void> {
    return this.#write(nameOf(owner, runId), { owner, send: () => this.#store.forget(owner, runId) });
  }

  markDrift(owner: Owner, language: string, ref: string, driftedOn: string): Promise<void> {
    const send = (): Promise<void> => this.#store.markDrift(owner, language, ref, driftedOn);
    return this.#write(nameOf(owner, language, ref), { owner, send });
  }

  /** Finds a Run whose record the Store has yet to take. */
  find({ server, caller }: Owner, isWanted: (run: NewRun) => boolean): StoredRun | undefined {
    for (const { owner, ended } of this.#writes.values()) {
      if (owner.server !== server || owner.caller !== caller || !ended || !isWanted(ended)) continue;
      return { runId: ended.runId, request: ended.request, state: 'finished', record: ended.record };
    }
    return undefined;
  }

  async #write(name: string, write: Write): Promise<void> {
    try {
      await fromStore(write.send());
      this.#remove(name);
    } catch (error) {
      this.#hold(name, write);
      this.#addedAt = performance.now();
      if (!this.#isDraining) void this.#drain();
      throw error;
    }
  }

  /** Tries one write at a time. One that fails goes to the back, so that it cannot hold up the others for good. */
  async #drain(): Promise<void> {
    this.#isDraining = true;
    let wait = FIRST_WAIT_MS;
    await this.#rest(wait);
    // A Map's iterator also reaches what is added meanwhile.
    for (const [name, write] of this.#writes) {
      try {
        await fromStore(write.send());
        if (this.#writes.get(name) === write) this.#remove(name);
        wait = FIRST_WAIT_MS;
      } catch {
        if (this.#writes.get(name) === write) this.#hold(name, write);
        wait = Math.min(2 * wait, LONGEST_WAIT_MS);
        await this.#rest(wait);
      }
    }
    this.#isDraining = false;
  }

  /** A process that has nothing else to do stays for a while to write its records, but not for ever. */
  #rest(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      if (performance.now() - this.#addedAt > STORE_MS) timer.unref?.();
    });
  }

  #hold(name: string, write: Write): void {
    this.#remove(name);
    this.#writes.set(name, write);
    this.#bytes += weigh(write);
  }

  #remove(name: string): void {
    const write = this.#writes.get(name);
    if (write) this.#bytes -= weigh(write);
    this.#writes.delete(name);
  }
}

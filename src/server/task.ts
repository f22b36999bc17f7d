import type { Awaitable } from './language.ts';

/** Thrown where the core stops waiting for a Language. */
export class Abandoned extends Error {}

/** The same, where the reason is time and not a cancellation. */
export class TimedOut extends Abandoned {}

/** Thrown where a Store fails or does not answer. */
export class StoreFailure extends Error {}

/** Thrown by a Store that answers, but will not do what it is asked. The message is a reason that callers may read. */
export class StoreRefusal extends StoreFailure {}

/** How long the core waits for one call on a Store. */
export const STORE_MS = 10_000;

/** One request's work, or one Run's: the signal that a Language gets, and the waits that end with it. */
export class Task {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  #timedOut = false;

  get timedOut(): boolean {
    return this.#timedOut;
  }

  readonly cancel = (): void => this.#controller.abort();

  /** Does some work, during which this task is cancelled if `signal` aborts. */
  async under<Value>(signal: AbortSignal | undefined, work: () => Promise<Value>): Promise<Value> {
    if (signal?.aborted) this.cancel();
    signal?.addEventListener('abort', this.cancel);
    try {
      return await work();
    } finally {
      signal?.removeEventListener('abort', this.cancel);
    }
  }

  /** Waits for a Language. The signal aborts after `limitMs`, and `graceMs` after any abort the wait is abandoned. */
  wait<Value>(work: Awaitable<Value>, limitMs: number, graceMs = 0): Awaitable<Value> {
    if (!isPending(work)) return work;
    return new Promise((resolve, reject) => {
      let timer = after(limitMs, () => {
        this.#timedOut = true;
        this.#controller.abort(new DOMException(`The limit of ${limitMs} ms has passed.`, 'TimeoutError'));
      });
      const giveUp = (): void => {
        const abandon = (): void => reject(this.#timedOut ? new TimedOut() : new Abandoned());
        clearTimeout(timer);
        if (graceMs === 0) abandon();
        else timer = after(graceMs, abandon);
      };
      if (this.signal.aborted) giveUp();
      this.signal.addEventListener('abort', giveUp);
      void Promise.resolve(work)
        .then(resolve, reject)
        .then(() => {
          clearTimeout(timer);
          this.signal.removeEventListener('abort', giveUp);
        });
    });
  }
}

/** Tells a promise, of any library, from a value. */
export function isPending<Value>(work: Awaitable<Value>): work is Promise<Value> {
  return typeof work === 'object' && work !== null && 'then' in work && typeof work.then === 'function';
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Sets a timer, unless it is so far off that it would overflow and fire at once. */
export function after(ms: number, act: () => void): ReturnType<typeof setTimeout> | undefined {
  return ms > LONGEST_TIMER_MS ? undefined : setTimeout(act, ms);
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Waits for a Store, and names its failure as such. */
export function fromStore<Value>(work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const fail = (cause: unknown): void =>
      reject(cause instanceof StoreFailure ? cause : new StoreFailure('The store failed.', { cause }));
    const timer = setTimeout(() => fail(new Error(`The store gave no answer in ${STORE_MS} ms.`)), STORE_MS);
    void work.then(resolve, fail).then(() => clearTimeout(timer));
  });
}

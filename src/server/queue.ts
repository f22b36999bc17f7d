import { requestError } from '../protocol/results.ts';
import type { RequestError } from '../protocol/wire.ts';
import type { Awaitable } from './language.ts';
import { formatBytes } from './limits.ts';
import { heapSize } from './memory-use.ts';
import type { Environment } from './runtime.ts';
import { pause } from './pause.ts';
import { Abandoned, StoreFailure, StoreRefusal, Task, TimedOut } from './task.ts';

/** What a request weighs besides its arguments: its promises, and the transport's share. */
const BYTES_A_REQUEST = 4096;

/** The answer to a request that was cancelled before it had any effect. */
export const cancelled = (): RequestError => requestError('internal', 'The request was cancelled, and nothing ran.');

/** Serves the requests of one Session one at a time, so that none comes between another's drift check and its Run. */
export class Queue {
  readonly #environment: Environment;
  readonly #tasks = new Set<Task>();
  #last: Promise<unknown> = Promise.resolve();
  #idleSince = performance.now();
  /** What every request gets once the queue is closed. */
  #refusal: RequestError | undefined;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  get idleMs(): number {
    return this.#tasks.size > 0 ? 0 : performance.now() - this.#idleSince;
  }

  /** Does an operation in its turn, unless it has been cancelled by then. The promise never rejects. */
  async serve<Result>(
    args: unknown,
    signal: AbortSignal | undefined,
    operation: (task: Task) => Awaitable<Result>,
  ): Promise<Result | RequestError> {
    const { limits, memory } = this.#environment;
    if (this.#refusal) return this.#refusal;
    const room = limits.waitingBytes - memory.of('waiting');
    const bytes = this.#tasks.size === 0 ? 0 : BYTES_A_REQUEST + heapSize(args, room);
    if (bytes > room || (bytes > 0 && memory.crowded)) {
      const message = `The queue of waiting requests has no room for this request (the limit is ${formatBytes(limits.waitingBytes)}).`;
      return requestError('bounds_exceeded', `${message} Send it again when your earlier requests have been answered.`);
    }
    const task = new Task();
    const earlier = this.#last;
    this.#tasks.add(task);
    memory.add('waiting', bytes);
    const answer = task.under(signal, async () => {
      await earlier;
      await pause();
      memory.add('waiting', -bytes);
      try {
        return task.signal.aborted ? cancelled() : await operation(task);
      } catch (error) {
        return this.#explain(error, task);
      } finally {
        this.#tasks.delete(task);
        this.#idleSince = performance.now();
      }
    });
    this.#last = answer.then(() => undefined);
    return answer;
  }

  /** Does some tidying once the requests that are here now have been answered. */
  afterwards(tidy: () => void): void {
    this.#last = this.#last.then(tidy);
  }

  /** Cancels what waits and what runs, and answers later requests with `refusal`. */
  close(refusal = cancelled()): void {
    this.#refusal = refusal;
    for (const task of this.#tasks) task.cancel();
  }

  #explain(error: unknown, task: Task): RequestError {
    const { limits, onError } = this.#environment;
    if (error instanceof TimedOut) {
      return requestError(
        'bounds_exceeded',
        `The Engine gave no answer in ${limits.runMs} ms. Split the work into smaller requests.`,
      );
    }
    if (error instanceof Abandoned || (task.signal.aborted && error === task.signal.reason)) {
      return requestError('internal', 'The request was cancelled.');
    }
    onError(error instanceof StoreFailure ? error.cause : error);
    if (error instanceof StoreRefusal) {
      const cause = `The server refused this request. It cannot use its store, because ${error.message}.`;
      return requestError(
        'internal',
        `${cause} Send the request again later, and tell the server’s operator if the problem continues.`,
      );
    }
    return requestError(
      'internal',
      error instanceof StoreFailure
        ? 'The server cannot reach its store, so it refused this request. Send it again later.'
        : 'The server failed on this request. The problem is in the server, not in the request.',
    );
  }
}

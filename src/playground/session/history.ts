import { batch, computed, signal } from '@preact/signals';
import { isObject } from '../../protocol/json.ts';
import type { Plan } from '../../protocol/wire.ts';
import { hasStarted, isInstallation, resultOf, type Run } from './run.ts';

/** The history forgets older Runs. The server still has those that it stored. */
export const MOST_RUNS = 100;

/** What stands behind a ref. The server never gives a body back. */
export interface StoredProgram extends Pick<Run, 'program' | 'input' | 'context'> {
  readonly plan?: Plan;
}

/** The Runs of a Session, and the one that the stages show. */
export class History {
  /** Oldest first. */
  readonly runs = signal<readonly Run[]>([]);
  readonly #shownNumber = signal<number | undefined>(undefined);
  readonly shown = computed(() => this.runs.value.find(({ number }) => number === this.#shownNumber.value));
  /** The programs that were promoted or deployed. */
  readonly byRef = new Map<string | undefined, StoredProgram>();
  /** The Runs that an idempotency key may bring back, by their ids. */
  readonly #replayable = new Map<string | undefined, Pick<Run, 'number' | 'before'>>();
  readonly #usedKeys = signal<ReadonlySet<string>>(new Set());

  /** Numbers a Run and keeps it. */
  add(facts: Omit<Run, 'number' | 'replayOf'>, shows = true): Run {
    const earlier = this.runs.peek();
    const result = resultOf(facts);
    const number = (earlier.at(-1)?.number ?? 0) + 1;
    const original = this.#replayable.get(result?.run_id);
    const run: Run = { ...facts, number, ...(original && { replayOf: original.number, before: original.before }) };
    if (result && !original && run.options.idempotency_key) {
      this.#replayable.set(result.run_id, { number, before: run.before });
    }
    const key = run.options.idempotency_key;
    if (key && hasStarted(run)) this.#usedKeys.value = new Set(this.#usedKeys.peek()).add(key);
    if (isInstallation(run) && isObject(result?.output) && typeof result.output.ref === 'string') {
      this.byRef.set(result.output.ref, { program: run.program, input: run.input, context: run.context });
    }
    batch(() => {
      this.runs.value = [...earlier.slice(1 - MOST_RUNS), run];
      if (shows) this.show(number);
    });
    return run;
  }

  /** Tells an idempotency key under which a Run has started. */
  hasUsedKey(key: string): boolean {
    return this.#usedKeys.value.has(key);
  }

  /** Keeps the answer of the trace tool with its Run. */
  attach(number: number, fetched: Run['fetched']): void {
    this.runs.value = this.runs.peek().map((run) => (run.number === number ? { ...run, fetched } : run));
  }

  /** Puts a Run on show, or none. */
  show(number: number | undefined): void {
    this.#shownNumber.value = number;
  }
}

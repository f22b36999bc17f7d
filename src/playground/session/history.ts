import { batch, computed, signal } from '@preact/signals';
import { isObject } from '../../protocol/json.ts';
import type { Plan } from '../../protocol/wire.ts';
import { hasEnded, hasStarted, isInstallation, resultOf, type Run } from './run.ts';

/** The history forgets older Runs, unless they are needed. The server still has those that it stored. */
export const MOST_RUNS = 100;

/** What stands behind a ref. The server never gives a body back. */
export interface StoredProgram extends Pick<Run, 'program' | 'input' | 'context'> {
  readonly plan?: Plan;
}

/** The first Run under an idempotency key, whose result a repeat of the key brings back. */
interface KeyedRun extends Pick<Run, 'number' | 'before'> {
  readonly runId: string;
}

/** A history as plain data. */
export interface KeptHistory {
  readonly runs: readonly Run[];
  readonly byRef: readonly (readonly [string | undefined, StoredProgram])[];
  readonly byKey: readonly (readonly [string, KeyedRun])[];
}

/** The Runs of a Session, and the one that the stages show. */
export class History {
  /** Oldest first. */
  readonly runs = signal<readonly Run[]>([]);
  /** The Run whose answer is awaited. */
  readonly underWay = computed(() => this.runs.value.find(({ state }) => state === 'running'));
  readonly ended = computed(() => this.runs.value.filter(hasEnded));
  readonly #shownNumber = signal<number | undefined>(undefined);
  readonly shown = computed(() => this.runs.value.find(({ number }) => number === this.#shownNumber.value));
  /** The programs that were promoted or deployed. */
  readonly byRef = new Map<string | undefined, StoredProgram>();
  /** Tells whether one of some Runs must stay although it is old, as when a mission's goal rests on it. */
  isNeeded: ((run: Run, among: readonly Run[]) => boolean) | undefined;
  readonly #byKey = signal<ReadonlyMap<string, KeyedRun>>(new Map());

  /** Numbers a Run and keeps it or, if it has its number, replaces what was known of it. */
  write(facts: Omit<Run, 'number' | 'replayOf'> & { number?: number }, shows = true): Run {
    const earlier = this.runs.peek();
    const { number = (earlier.at(-1)?.number ?? 0) + 1, options, before } = facts;
    const [result, key] = [resultOf(facts), options.idempotency_key];
    const first = key === undefined ? undefined : this.#byKey.peek().get(key);
    const isReplay = first && first.number !== number && first.runId === result?.run_id;
    const run: Run = { ...facts, number, ...(isReplay && { replayOf: first.number, before: first.before }) };
    if (isInstallation(run) && isObject(result?.output) && typeof result.output.ref === 'string') {
      this.byRef.set(result.output.ref, { program: run.program, input: run.input, context: run.context });
    }
    batch(() => {
      if (key && result && hasStarted(run) && !isReplay) {
        this.#byKey.value = new Map(this.#byKey.peek()).set(key, { runId: result.run_id, number, before });
      }
      this.runs.value =
        facts.number === undefined
          ? this.#withoutOld([...earlier, run])
          : earlier.map((known) => (known.number === number ? run : known));
      if (shows) this.show(number);
    });
    return run;
  }

  /** Tells an idempotency key under which a Run has started. */
  hasUsedKey(key: string): boolean {
    return this.#byKey.value.has(key);
  }

  /** Forgets the keys, as a server does whose Session has ended. */
  forgetKeys(): void {
    this.#byKey.value = new Map();
  }

  /** Gives what has ended. A Run that is still under way ends with the page, together with its engine. */
  keep(): KeptHistory {
    return { runs: this.ended.value, byRef: [...this.byRef], byKey: [...this.#byKey.value] };
  }

  restore({ runs, byRef, byKey }: KeptHistory): void {
    for (const [ref, stored] of byRef) this.byRef.set(ref, stored);
    this.#byKey.value = new Map(byKey);
    this.runs.value = runs;
  }

  /** Keeps the answer of the trace tool with its Run. */
  attach(number: number, fetched: Run['fetched']): void {
    this.runs.value = this.runs.peek().map((run) => (run.number === number ? { ...run, fetched } : run));
  }

  /** Puts a Run on show, or none. */
  show(number: number | undefined): void {
    this.#shownNumber.value = number;
  }

  #withoutOld(runs: readonly Run[]): readonly Run[] {
    let kept = runs;
    for (const old of runs.slice(0, -MOST_RUNS)) {
      if (!this.isNeeded?.(old, kept)) kept = kept.filter((run) => run !== old);
    }
    return kept;
  }
}

import { batch, computed, signal } from '@preact/signals';
import { isObject } from '../../protocol/json.ts';
import { isInstallation, resultOf, type Run } from './run.ts';

/** The history forgets older Runs. The server still has those that it stored. */
export const MOST_RUNS = 100;

/** The Runs of this Session, and the one that the stages show. */
export class History {
  /** Oldest first. */
  readonly runs = signal<readonly Run[]>([]);
  readonly #shownNumber = signal<number | undefined>(undefined);
  readonly shown = computed(() => this.runs.value.find(({ number }) => number === this.#shownNumber.value));
  /** The flow behind each promoted ref and each deployed automation. The server never gives a body back. */
  readonly flowsByRef = new Map<string | undefined, Pick<Run, 'program' | 'input'>>();

  /** Numbers a Run, keeps it and shows it. */
  add(facts: Omit<Run, 'number' | 'replayOf'>): void {
    const earlier = this.runs.peek();
    const result = resultOf(facts);
    const original = result && earlier.find((other) => resultOf(other)?.run_id === result.run_id);
    const run: Run = { ...facts, number: (earlier.at(-1)?.number ?? 0) + 1, replayOf: original?.number };
    if (isInstallation(run) && isObject(result?.output) && typeof result.output.ref === 'string') {
      this.flowsByRef.set(result.output.ref, { program: run.program, input: run.input });
    }
    batch(() => {
      this.runs.value = [...earlier.slice(1 - MOST_RUNS), run];
      this.show(run.number);
    });
  }

  /** Keeps the answer of the trace tool with its Run. */
  attach(number: number, fetched: Run['fetched']): void {
    this.runs.value = this.runs.peek().map((run) => (run.number === number ? { ...run, fetched } : run));
  }

  /** Puts a Run on show, or none. */
  show(number: number | undefined): void {
    this.#shownNumber.value = number;
  }

  clear(): void {
    this.flowsByRef.clear();
    this.runs.value = [];
    this.show(undefined);
  }
}

import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import { baseId } from '../../protocol/trace-ids.ts';
import type { PlanStep, TraceStep } from '../../protocol/wire.ts';

/** The one selection that the source, the plan, the trace and the picture of the world share. */
export class Selection {
  /** The id of the selected step. */
  readonly step = signal<string | undefined>(undefined);
  /** The catalog entry that was picked in that picture, if that is where the selection began. */
  readonly target = signal<string | undefined>(undefined);
  /** An index into the trace on show. While it is set, the world is drawn as it was just after that entry. */
  readonly cursor = signal<number | undefined>(undefined);

  /** The entries to light: the one picked, the one that the trace entry called, or all that the step may call. */
  readonly targets = computed((): readonly string[] => {
    if (this.target.value !== undefined) return [this.target.value];
    const entry = this.cursor.value === undefined ? undefined : this.#trace.value[this.cursor.value];
    if (entry) return entry.calls === undefined ? [] : [entry.calls];
    const step = this.#plan.value.find(({ id }) => id === this.step.value);
    return step ? this.#targetsOf(step) : [];
  });

  readonly #plan: ReadonlySignal<readonly PlanStep[]>;
  readonly #trace: ReadonlySignal<readonly TraceStep[]>;
  readonly #targetsOf: (step: PlanStep) => readonly string[];

  constructor(
    plan: ReadonlySignal<readonly PlanStep[]>,
    trace: ReadonlySignal<readonly TraceStep[]>,
    targetsOf: (step: PlanStep) => readonly string[],
  ) {
    this.#targetsOf = targetsOf;
    this.#plan = plan;
    this.#trace = trace;
  }

  /** Selects a step of the source or the plan, or nothing. The world returns to the present. */
  pickStep(id: string | undefined): void {
    this.#set(id, undefined, undefined);
  }

  /** Selects a catalog entry and the first step that calls it. Picking it again goes to the next, and then to nothing. */
  pickTarget(id: string): void {
    const callers = this.#plan.peek().filter((step) => this.#targetsOf(step).includes(id));
    const again = this.target.peek() === id;
    const next = callers[again ? callers.findIndex((step) => step.id === this.step.peek()) + 1 : 0];
    this.#set(next?.id, again && !next ? undefined : id, undefined);
  }

  /** Moves the trace cursor, keeping it within the trace. */
  pickEntry(index: number): void {
    const trace = this.#trace.peek();
    const cursor = Math.max(0, Math.min(index, trace.length - 1));
    const entry = trace[cursor];
    if (entry) this.#set(baseId(entry.id), undefined, cursor);
  }

  clear(): void {
    this.pickStep(undefined);
  }

  #set(step: string | undefined, target: string | undefined, cursor: number | undefined): void {
    batch(() => {
      this.step.value = step;
      this.target.value = target;
      this.cursor.value = cursor;
    });
  }
}

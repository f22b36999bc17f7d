import { baseId } from '../../protocol/trace-ids.ts';
import type { TraceStep } from '../../protocol/wire.ts';
import type { PlanNode } from './plan-tree.ts';

/** What became of a planned step in one Run. `ahead` is a step that ran, but after the trace cursor. */
export type Fate = 'ran' | 'failed' | 'ahead' | 'not-taken' | 'not-reached';

/** What one step did in a Run. */
export interface Passage {
  readonly fate: Fate;
  readonly times: number;
  /** The arms that a branch took, in any of its activations. */
  readonly took: ReadonlySet<string>;
}

/** The path that a Run took through its plan, by step id. */
export type Course = ReadonlyMap<string, Passage>;

/** Lays a trace over its plan (II 5.8.4), as far as the entry at `cursor`. */
export function plotCourse(nodes: readonly PlanNode[], trace: readonly TraceStep[], cursor = Infinity): Course {
  const entries = new Map<string, { entry: TraceStep; index: number }[]>();
  trace.forEach((entry, index) => {
    const id = baseId(entry.id);
    entries.set(id, [...(entries.get(id) ?? []), { entry, index }]);
  });

  const course = new Map<string, Passage>();
  const visit = (siblings: readonly PlanNode[], passedOver: boolean): void => {
    for (const { step, arms = [], body = [] } of siblings) {
      const all = entries.get(step.id) ?? [];
      const past = all.filter(({ index }) => index <= cursor).map(({ entry }) => entry);
      course.set(step.id, { fate: fateOf(past, all.length, passedOver), times: past.length, took: choices(past) });

      const ever = choices(all.map(({ entry }) => entry));
      const declined = (choice: string): boolean => passedOver || (ever.size > 0 && !ever.has(choice));
      for (const arm of arms) visit(arm.nodes, declined(arm.label));
      visit(body, declined('continue'));
    }
  };
  visit(nodes, false);
  return course;
}

function choices(entries: readonly TraceStep[]): Set<string> {
  return new Set(entries.flatMap(({ decisions = [] }) => decisions.map(({ took }) => took)));
}

function fateOf(past: readonly TraceStep[], total: number, passedOver: boolean): Fate {
  if (past.length > 0) return past.every(({ outcome }) => outcome.ok) ? 'ran' : 'failed';
  if (total > 0) return 'ahead';
  return passedOver ? 'not-taken' : 'not-reached';
}

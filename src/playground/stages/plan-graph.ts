import { baseId } from '../../protocol/trace-ids.ts';
import type { Plan, PlanStep, TraceStep } from '../../protocol/wire.ts';

/** The label of the way past a branch whose plan shows only one arm. */
const OTHERWISE = 'otherwise';

/** A plan step, with the steps that it encloses. */
export interface PlanNode {
  readonly step: PlanStep;
  /** A branch has at least two. */
  readonly arms: { readonly label: string; readonly nodes: PlanNode[] }[];
  /** A loop has one. */
  readonly body: PlanNode[];
}

/** Nests a flat plan (II 5.6). A step names its innermost arm and its innermost loop; the later of the two encloses it. */
export function nestPlan(plan: Plan, armLabels: readonly string[] = []): PlanNode[] {
  const top: PlanNode[] = [];
  const seen = new Map<string | undefined, { node: PlanNode; order: number }>();

  function armOf({ arms }: PlanNode, label: string): PlanNode[] {
    const known = arms.length === 0 ? new Set([...armLabels, label]) : [label];
    for (const name of known) if (!arms.some((arm) => arm.label === name)) arms.push({ label: name, nodes: [] });
    return arms.find((arm) => arm.label === label)?.nodes ?? top;
  }

  plan.steps.forEach((step, order) => {
    const node: PlanNode = { step, arms: [], body: [] };
    const [branch, loop] = [seen.get(step.arm?.branch), seen.get(step.loop)];
    if (step.arm && branch && branch.order > (loop?.order ?? -1)) armOf(branch.node, step.arm.label).push(node);
    else (loop?.node.body ?? top).push(node);
    seen.set(String(step.id), { node, order });
  });
  for (const { node } of seen.values()) if (node.arms.length === 1) armOf(node, OTHERWISE);
  return top;
}

/** What became of a planned step in one Run. `ahead` is a step that ran, but after the trace cursor. */
export type StepStatus = 'ran' | 'failed' | 'ahead' | 'not-taken' | 'not-reached';

export interface StepRecord {
  readonly status: StepStatus;
  readonly times: number;
  /** The arms that a branch took, in any of its activations. */
  readonly took: ReadonlySet<string>;
}

/** The path that a Run took through its plan, by step id. */
export type RunPath = ReadonlyMap<string, StepRecord>;

/** Lays a trace over its plan (II 5.8.4), as far as the entry at `cursor`. */
export function pathOf(nodes: readonly PlanNode[], trace: readonly TraceStep[], cursor = Infinity): RunPath {
  const entries = new Map<string, { entry: TraceStep; index: number }[]>();
  trace.forEach((entry, index) => {
    if (entry.id.includes('/')) return;
    const id = baseId(entry.id);
    entries.set(id, [...(entries.get(id) ?? []), { entry, index }]);
  });

  const path = new Map<string, StepRecord>();
  function visit(siblings: readonly PlanNode[], passedOver: boolean): void {
    for (const node of siblings) {
      const all = entries.get(node.step.id) ?? [];
      const past = all.filter(({ index }) => index <= cursor).map(({ entry }) => entry);
      const status = statusOf(past, all.length, passedOver);
      path.set(node.step.id, { status, times: past.length, took: choices(node, past) });

      const ever = choices(
        node,
        all.map(({ entry }) => entry),
      );
      const declined = (choice: string): boolean => passedOver || (ever.size > 0 && !ever.has(choice));
      for (const arm of node.arms) visit(arm.nodes, declined(arm.label));
      visit(node.body, declined('continue'));
    }
  }
  visit(nodes, false);
  return path;
}

function choices({ arms }: PlanNode, entries: readonly TraceStep[]): Set<string> {
  const isUnlisted = (took: string): boolean => arms.length > 0 && !arms.some(({ label }) => label === took);
  const taken = entries.flatMap(({ decisions = [] }) => decisions.map(({ took }) => took));
  return new Set(taken.map((took) => (isUnlisted(took) ? OTHERWISE : took)));
}

function statusOf(past: readonly TraceStep[], total: number, passedOver: boolean): StepStatus {
  if (past.length > 0) return past.every(({ outcome }) => outcome.ok) ? 'ran' : 'failed';
  if (total > 0) return 'ahead';
  return passedOver ? 'not-taken' : 'not-reached';
}

import type { Plan, PlanStep } from '../../protocol/wire.ts';
import type { Outline } from './outline.ts';

/** A plan step, with the steps that it encloses. */
export interface PlanNode {
  readonly step: PlanStep;
  readonly detail: string;
  /** A branch has both arms, even one without steps. */
  readonly arms?: readonly { readonly label: string; readonly nodes: PlanNode[] }[];
  /** A loop has a body. */
  readonly body?: PlanNode[];
}

/** Nests a flat plan. A step names its innermost arm and its innermost loop; the later of the two encloses it. */
export function nestPlan(plan: Plan, outline: Outline): PlanNode[] {
  const top: PlanNode[] = [];
  const seen = new Map<string | undefined, { node: PlanNode; order: number }>();
  plan.steps.forEach((step, order) => {
    const { kind, detail = step.calls ?? '' } = outline.get(step.id) ?? {};
    const node: PlanNode = {
      step,
      detail,
      ...(kind === 'branch' && { arms: ['then', 'else'].map((label) => ({ label, nodes: [] })) }),
      ...(kind === 'for_each' && { body: [] }),
    };
    const branch = seen.get(step.arm?.branch);
    const loop = seen.get(step.loop);
    const siblings =
      (branch?.order ?? -1) > (loop?.order ?? -1)
        ? branch?.node.arms?.find(({ label }) => label === step.arm?.label)?.nodes
        : loop?.node.body;
    (siblings ?? top).push(node);
    seen.set(step.id, { node, order });
  });
  return top;
}

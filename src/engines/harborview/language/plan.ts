import { aggregateRisk } from '../../../protocol/risk.ts';
import type { Plan } from '../../../protocol/wire.ts';
import { highestRisk, RISK_LEVELS, type FlowPlanStep } from '../grammar/index.ts';
import type { CallStep, Flow, Step } from './tree.ts';

/** Previews a flow: every step once, flat, in document order (II 5.6). */
export function planFlow(flow: Flow): Plan {
  const planned: FlowPlanStep[] = [];

  function visit(steps: readonly Step[], arm: FlowPlanStep['arm'], loop: string | undefined): void {
    for (const step of steps) {
      const entry: FlowPlanStep =
        step.do === 'call' ? planCall(step) : { id: step.id, risk: 'safe', risk_hints: RISK_LEVELS.safe.hints };
      if (arm) entry.arm = arm;
      if (loop !== undefined) entry.loop = loop;
      planned.push(entry);
      if (step.do === 'branch') {
        visit(step.then, { branch: step.id, label: 'then' }, loop);
        visit(step.else, { branch: step.id, label: 'else' }, loop);
      } else if (step.do === 'for_each') {
        visit(step.steps, arm, step.id);
      }
    }
  }

  visit(flow.steps, undefined, undefined);
  return {
    steps: planned,
    max_risk: highestRisk(planned.map(({ risk }) => risk)),
    max_risk_hints: aggregateRisk(planned.map(({ risk_hints }) => risk_hints)),
  };
}

/** Counts the characters of `arm.branch` and `loop` in the plan of some steps, without making it. */
export function repeatedInPlan(steps: readonly Step[], arm = 0, loop = 0): number {
  const inside = (step: Step): number => {
    if (step.do === 'branch') return repeatedInPlan([...step.then, ...step.else], step.id.length, loop);
    return step.do === 'for_each' ? repeatedInPlan(step.steps, arm, step.id.length) : 0;
  };
  return steps.reduce((sum, step) => sum + arm + loop + inside(step), 0);
}

function planCall({ id, onItem, targets }: CallStep): FlowPlanStep {
  const [first] = targets;
  if (!first) return { id, risk: 'safe', risk_hints: RISK_LEVELS.safe.hints };
  if (!onItem) return { id, calls: first.device, risk: first.action.risk, risk_hints: first.action.risk_hints };
  return {
    id,
    calls: first.device,
    calls_each: targets.map(({ device }) => device),
    risk: highestRisk(targets.map(({ action }) => action.risk)),
    risk_hints: aggregateRisk(targets.map(({ action }) => action.risk_hints)),
  };
}

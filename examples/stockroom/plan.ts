import { RISK } from './catalog.ts';
import { isValid, type Checked, type Stockroom } from './smallest.ts';
import type { Answer } from './mcp.ts';

function plan({ steps }: Checked): Answer {
  const planned = steps.map((step) => ({ id: step.id, calls: step.item, ...RISK[step.do] }));
  const hints = planned.map(({ risk_hints }) => risk_hints);
  const worst = Object.values(RISK).findLast(({ risk }) => planned.some((step) => step.risk === risk));
  return {
    steps: planned,
    max_risk: worst?.risk,
    max_risk_hints: {
      readOnly: hints.every(({ readOnly }) => readOnly),
      destructive: hints.some(({ destructive }) => destructive),
      openWorld: hints.some(({ openWorld }) => openWorld),
    },
  };
}

/** Step 3. A valid order comes back with the risk of each of its steps. */
export function addPlan(stockroom: Stockroom): void {
  stockroom.entry.capabilities.plan = true;
  stockroom.extras.push((checked) => (isValid(checked) ? { plan: plan(checked) } : {}));
}

import { labelOf, type Run } from '../state/run.ts';
import { planOf, type Check } from '../state/validation.ts';
import { executeVerdict, planVerdict, traceVerdict, validateVerdict } from './verdicts.ts';

/** Words the first two verdicts for the ear, with the first finding or else the plan. */
export function announceCheck(check: Check): string {
  const plan = planOf(check);
  const [finding] = check.findings;
  return [
    `${validateVerdict(check).text}.`,
    finding?.message,
    finding?.hint,
    plan && `Plan: ${planVerdict(plan).text}; highest risk ${plan.max_risk}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Words the last two. The number makes a Run that ends like the one before it news all the same. */
export function announceRun(run: Run | undefined): string {
  return run ? `${labelOf(run)}: ${executeVerdict(run).text}. Trace: ${traceVerdict(run).text}.` : '';
}

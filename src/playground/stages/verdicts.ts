import { REFUSAL_STATUSES } from '../../protocol/constants.ts';
import { isOneOf } from '../../protocol/json.ts';
import { isRequestError } from '../../protocol/results.ts';
import { needsApproval } from '../../protocol/risk.ts';
import type { Plan, RequestError } from '../../protocol/wire.ts';
import { count } from '../../protocol/wording.ts';
import { hasStarted, isInstallation, traceOf, type Run } from '../state/run.ts';
import type { Check } from '../state/validation.ts';

/** What one stage has to say, in a line. */
export interface Verdict {
  readonly tone: 'ok' | 'warn' | 'error' | 'idle';
  readonly text: string;
}

function refusal({ error }: RequestError): Verdict {
  return { tone: 'error', text: `Request error: ${error.kind}` };
}

export function validateVerdict({ program, response, findings }: Check): Verdict {
  if (!response && program !== undefined) return { tone: 'idle', text: 'Waiting for the engine' };
  if (!response) return { tone: 'error', text: 'Not JSON, so not sent' };
  if (isRequestError(response)) return refusal(response);
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const warnings = findings.length - errors;
  const warned = warnings === 0 ? '' : `, ${count(warnings, 'warning')}`;
  if (!response.valid) return { tone: 'error', text: `${count(errors, 'error')}${warned}` };
  return { tone: warnings === 0 ? 'ok' : 'warn', text: `Valid${warned}` };
}

export function planVerdict(plan: Plan | undefined): Verdict {
  if (!plan) return { tone: 'idle', text: 'Comes with a valid flow' };
  return { tone: 'ok', text: count(plan.steps.length, 'step') };
}

/** What Execute says before a Run. */
export function awaitingVerdict(plan: Plan | undefined): Verdict {
  if (!plan) return { tone: 'idle', text: 'Needs a valid flow' };
  return { tone: 'idle', text: needsApproval(plan.max_risk_hints) ? 'Will ask for your approval' : 'Ready to run' };
}

export function executeVerdict(run: Run): Verdict {
  const further = run.attempts.length === 0 ? 'Nothing was sent' : 'Not sent again';
  if (run.gate === 'denied') return { tone: 'warn', text: `Denied. ${further}` };
  if (run.withheld !== undefined || !run.response) return { tone: 'warn', text: `Stopped. ${further}` };
  if (isRequestError(run.response)) return refusal(run.response);
  const { ok, status } = run.response.outcome;
  const remark = remarkOn(run, ok, status);
  return { tone: ok ? 'ok' : 'error', text: remark === undefined ? status : `${status}, ${remark}` };
}

function remarkOn(run: Run, ok: boolean, status: string): string | undefined {
  if (isOneOf(REFUSAL_STATUSES, status)) return 'nothing ran';
  if (run.replayOf !== undefined) return `a replay of Run ${run.replayOf}`;
  if (run.attempts.length > 1) return 'after catalog_drift';
  if (run.testRun) return 'as a test run';
  if (run.origin === 'firing') return `when ${run.ref} fired`;
  if (!ok) return 'earlier effects stay';
  return isInstallation(run) ? 'deployed' : undefined;
}

export function traceVerdict(run: Run | undefined): Verdict {
  const trace = traceOf(run);
  if (!trace) {
    if (!run) return { tone: 'idle', text: 'Comes with a Run' };
    if (run.fetched && isRequestError(run.fetched)) return refusal(run.fetched);
    return { tone: 'idle', text: hasStarted(run) ? 'None was asked for' : 'None, since nothing ran' };
  }
  const failed = trace.steps.find(({ outcome }) => !outcome.ok);
  const steps = count(trace.steps.length, 'step');
  if (failed) return { tone: 'error', text: `${steps}, failed at ${failed.id}` };
  const stopped = run?.response && !isRequestError(run.response) && !run.response.outcome.ok;
  if (stopped) return { tone: 'error', text: `${steps}, then the Run failed` };
  const decisions = trace.steps.flatMap((step) => step.decisions ?? []).length;
  return { tone: 'ok', text: decisions === 0 ? steps : `${steps}, ${count(decisions, 'decision')}` };
}

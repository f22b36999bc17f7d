import { assessPlan, assessReferences, isGated } from '../../host/gate.ts';
import { REFUSAL_STATUSES } from '../../protocol/constants.ts';
import { isArray, isOneOf } from '../../protocol/json.ts';
import { isRequestError } from '../../protocol/results.ts';
import type { RequestError } from '../../protocol/wire.ts';
import { count } from '../../protocol/wording.ts';
import { hasEnded, isInstallation, isTestRun, labelOf, traceOf, type Run } from '../session/run.ts';
import type { PlaygroundSession } from '../session/session.ts';
import { isValid, planOf, type CheckedText } from '../session/validation.ts';
import { unreadableField } from '../storage/work.ts';

/** What one stage has to say, in a line. */
export interface StageVerdict {
  readonly tone: 'ok' | 'warn' | 'error' | 'idle';
  readonly text: string;
}

function refusal({ error }: RequestError): StageVerdict {
  return { tone: 'error', text: `Request error: ${error.kind}` };
}

export function validateVerdict(
  { text, response, failure, markers }: CheckedText,
  session?: PlaygroundSession,
): StageVerdict {
  if (failure) return { tone: 'error', text: failure.isSilence ? 'No answer' : 'Unusable answer' };
  if (!response && markers.length > 0) {
    const isJson = markers.every(({ code }) => code === 'inexact_number');
    return { tone: 'error', text: `${isJson ? count(markers.length, 'error') : 'Not JSON'}, so not sent` };
  }
  if (!response) {
    const isCutOff = session?.server.isRemote && !['starting', 'ready'].includes(session.status.value);
    if (isCutOff) return { tone: 'idle', text: 'Not connected' };
    return {
      tone: 'idle',
      text: text.trim() ? `Waiting for the ${session?.party ?? 'engine'}` : 'Nothing to check yet',
    };
  }
  if (isRequestError(response)) return refusal(response);
  const errors = markers.filter(({ severity }) => severity === 'error').length;
  const warnings = markers.length - errors;
  const warned = warnings === 0 ? '' : `, ${count(warnings, 'warning')}`;
  if (!response.valid)
    return { tone: 'error', text: `${errors === 0 ? 'Not valid' : count(errors, 'error')}${warned}` };
  return { tone: warnings === 0 ? 'ok' : 'warn', text: `Valid${warned}` };
}

export function planVerdict(session: PlaygroundSession): StageVerdict {
  const plan = planOf(session.validation.latest.value);
  if (plan) return { tone: 'ok', text: count(plan.steps.length, 'step') };
  const hasNone = session.language.value && !session.declares('plan');
  return { tone: 'idle', text: hasNone ? 'This Language has no plan' : `Comes with a valid ${session.noun}` };
}

/** What Execute says while no Run is on show, or while the next is under way. */
export function awaitingVerdict(session: PlaygroundSession): StageVerdict {
  const { runner, status, validation, catalog, party, noun } = session;
  if (runner.blocked.value !== undefined) return { tone: 'warn', text: runner.blocked.value };
  if (runner.question.value) return { tone: 'warn', text: 'Waiting for your approval' };
  if (runner.isRunning.value) {
    if (status.value === 'starting') return { tone: 'warn', text: `Runs once the ${party} starts` };
    return { tone: 'idle', text: 'Running…' };
  }
  if (session.language.value && !session.declares('execute'))
    return { tone: 'idle', text: 'This Language only validates' };
  if (status.value === 'failed' || status.value === 'lost') return { tone: 'idle', text: `Needs the ${party}` };
  const { work } = session.opened.value;
  const field = unreadableField(work);
  if (field) return { tone: 'idle', text: `Needs ${field} that is JSON` };
  const check = validation.latest.value;
  if (!check.response || isRequestError(check.response) || !isValid(check)) {
    return { tone: 'idle', text: `Needs a valid ${noun}` };
  }
  const { references } = check.response;
  const risk = session.declares('plan')
    ? assessPlan(planOf(check))
    : assessReferences((isArray(references) ? references : []).map((id) => catalog.value.find((it) => it.id === id)));
  const asks = isGated(risk) || (!risk.hints?.readOnly && runner.mayRunTwice(work.options));
  return { tone: 'idle', text: asks ? 'Will ask for your approval' : 'Ready to run' };
}

/** What the next Run meets while a catalog token is held, by the order of II 6.5.2. */
export function foreseeDrift(session: PlaygroundSession): 'current' | 'unsent' | 'key-used' | 'drift' {
  const { work } = session.opened.value;
  const { expected_catalog_version: held, idempotency_key: key } = work.options;
  if (!isValid(session.validation.latest.value) || unreadableField(work)) return 'unsent';
  if (key !== undefined && session.history.hasUsedKey(key)) return 'key-used';
  return held === (session.catalogVersion.value ?? held) ? 'current' : 'drift';
}

export function executeVerdict(run: Run): StageVerdict {
  const further = run.attempts.length === 0 ? 'Nothing was sent' : 'Not sent again';
  if (run.state === 'running') return { tone: 'idle', text: 'Running…' };
  if (run.gate === 'denied') return { tone: 'warn', text: `Denied. ${further}` };
  if (run.isUnusable) return { tone: 'error', text: 'Unusable answer. It may have had effects' };
  if (run.state === 'lost') return { tone: 'error', text: 'No answer. It may have run' };
  if (!run.response && run.attempts.length > 0) return { tone: 'error', text: 'Refused. Nothing ran' };
  if (run.stopped !== undefined || !run.response) return { tone: 'warn', text: `Stopped. ${further}` };
  if (isRequestError(run.response)) return refusal(run.response);
  const { ok, status } = run.response.outcome;
  const remark = remarkOn(run, ok, status);
  return { tone: ok ? 'ok' : 'error', text: remark === undefined ? status : `${status}, ${remark}` };
}

function remarkOn(run: Run, ok: boolean, status: string): string | undefined {
  if (isOneOf(REFUSAL_STATUSES, status)) return 'nothing ran';
  if (run.replayOf !== undefined) return `a replay of Run ${run.replayOf}`;
  if (run.attempts.length > 1) return 'after catalog_drift';
  if (isTestRun(run)) return 'as a test run';
  if (run.origin === 'firing') return `when ${run.ref} fired`;
  if (!ok) return status === 'error' ? undefined : 'any earlier effects stay';
  return isInstallation(run) ? 'deployed' : undefined;
}

export function traceVerdict(run: Run | undefined): StageVerdict {
  const trace = traceOf(run);
  if (!trace) {
    if (!run) return { tone: 'idle', text: 'Comes with a Run' };
    if (run.fetched && isRequestError(run.fetched)) return refusal(run.fetched);
    if (run.state === 'running') return { tone: 'idle', text: 'Comes with the answer' };
    if (run.state === 'refused') return { tone: 'idle', text: 'None, since nothing ran' };
    if (run.state === 'lost') return { tone: 'idle', text: run.isUnusable ? 'None to show' : 'None came' };
    return { tone: 'idle', text: run.options.trace_level === 'none' ? 'None was asked for' : 'None came' };
  }
  const failed = trace.steps.find(({ outcome }) => !outcome.ok);
  const steps = count(trace.steps.length, 'step');
  if (failed) return { tone: 'error', text: `${steps}, failed at ${failed.id}` };
  const stopped = run?.response && !isRequestError(run.response) && !run.response.outcome.ok;
  if (stopped) return { tone: 'error', text: `${steps}, then the Run failed` };
  const decisions = trace.steps.flatMap((step) => step.decisions ?? []).length;
  return { tone: 'ok', text: decisions === 0 ? steps : `${steps}, ${count(decisions, 'decision')}` };
}

/** Words the first two verdicts for the ear, with the first diagnostic or else the plan. */
export function announceCheck(session: PlaygroundSession): string {
  const check = session.validation.latest.value;
  const plan = planOf(check);
  const [marker] = check.markers;
  const planned = plan && `Plan: ${planVerdict(session).text}; highest risk ${plan.max_risk}.`;
  return [`${validateVerdict(check, session).text}.`, marker?.message, marker?.hint, planned].filter(Boolean).join(' ');
}

/** Words the last two. The number makes a Run that ends like the one before it news all the same. */
export function announceRun(run: Run | undefined): string {
  return run && hasEnded(run) ? `${labelOf(run)}: ${executeVerdict(run).text}. Trace: ${traceVerdict(run).text}.` : '';
}

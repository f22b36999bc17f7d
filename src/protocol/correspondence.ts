import { baseId } from './trace-ids.ts';
import type { Outcome, Plan, PlanStep, Trace, TraceStep } from './wire.ts';

/** The entries of the Run itself, without those of an expanded sub-program. */
function ownEntries(trace: Trace): TraceStep[] {
  return trace.steps.filter(({ id }) => !id.includes('/'));
}

/** Lists the plan steps that the decisions of a trace lead to: those whose every construct was entered (II 5.8.4). */
export function expectedSteps(plan: Plan, trace: Trace): PlanStep[] {
  const choices = new Map<string, Set<string>>();
  for (const { id, decisions = [] } of ownEntries(trace)) {
    const taken = choices.get(baseId(id)) ?? new Set();
    for (const { took } of decisions) taken.add(took);
    choices.set(baseId(id), taken);
  }
  const iterated = (loop: string): boolean => [...(choices.get(loop) ?? [])].some((took) => took !== 'exit');
  return plan.steps.filter(
    ({ arm, loop }) => (!arm || choices.get(arm.branch)?.has(arm.label)) && (loop === undefined || iterated(loop)),
  );
}

/** Lists where the trace of an immediate Run or a test run departs from its plan (trace-matches-plan). */
export function correspondenceFaults(plan: Plan, trace: Trace, outcome: Outcome): string[] {
  const expected = new Map(expectedSteps(plan, trace).map((step) => [step.id, step]));
  const seen = new Set<string>();
  const latestChoice = new Map<string, string | undefined>();
  const faults: string[] = [];

  for (const entry of ownEntries(trace)) {
    const step = expected.get(baseId(entry.id));
    if (seen.has(entry.id)) faults.push(`"${entry.id}" is traced twice (trace-flat-order)`);
    seen.add(entry.id);
    if (!step) {
      faults.push(`"${entry.id}" is outside the expected set (incomplete-within-expected)`);
      continue;
    }
    if (step.arm && latestChoice.get(step.arm.branch) !== step.arm.label) {
      faults.push(`"${entry.id}" belongs to an arm that was not chosen (untaken-arms-absent)`);
    }
    // Inside a loop one planned step may call a different entry each time.
    const namesCall = step.loop === undefined ? entry.calls === step.calls : entry.calls !== undefined;
    if (step.calls !== undefined && !namesCall) {
      faults.push(`"${entry.id}" does not name "${step.calls}" in calls (trace-names-calls)`);
    }
    latestChoice.set(step.id, entry.decisions?.at(-1)?.took);
  }
  for (const id of outcome.ok ? expected.keys() : []) {
    if (!latestChoice.has(id)) faults.push(`"${id}" is expected but not traced (success-covers-expected)`);
  }
  return faults;
}

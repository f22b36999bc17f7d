import { baseId, iterationsOf } from '../../protocol/trace-ids.ts';
import type { LoggedValue } from '../reading/field.ts';
import type { FoundTrace, ParsedLog } from '../reading/index.ts';
import { groupBy } from '../reading/messages.ts';
import { mentions } from '../reading/words.ts';

/** A trace laid beside its plan (II 5.8.4). */
export interface PlanComparison {
  readonly trace: FoundTrace;
  readonly plan: LoggedValue;
  readonly steps: readonly LoggedValue[];
  readonly isSuccess: boolean;
  /** The entries of the Run itself, each with the plan step of its base id. */
  readonly pairs: readonly { readonly entry: LoggedValue; readonly step?: LoggedValue }[];
  /** The Engine made up the step ids: the text of the program does not hold them. */
  readonly hasGeneratedIds: boolean;
  /** Tells whether the text of the program has the step of an entry or, with generated ids, what it calls. */
  isInProgram(entry: LoggedValue): boolean;
  /** Tells whether a plan may leave out the step of an entry, as having no outside effect (plan-omit-pure-steps). */
  mayBeOmitted(entry: LoggedValue): boolean;
  /** The entries of one step. */
  entriesOf(id: string | undefined): readonly LoggedValue[];
  /** Tells whether other plan steps name this one as their branch or loop. */
  isConstruct(id: string): boolean;
  /** Tells whether the trace shows every branch and loop around a plan step to have been entered. */
  isExpected(step: LoggedValue): boolean;
  /** The entry of the branch or loop, in the same iteration, that an entry lies within. */
  around(entry: LoggedValue, construct: string | undefined): LoggedValue | undefined;
}

export const idOf = (step: LoggedValue): string => step.at('id').text ?? '';

/** Tells an entry that records a decision, and so is a branch or a loop. */
export const decides = (entry: LoggedValue): boolean => entry.at('decisions').items.length > 0;

export const took = (entry: LoggedValue, label: unknown): boolean =>
  entry.at('decisions').items.some((it) => it.at('took').value === label);

/** Tells whether some steps have an id that is not in the text of their program. */
export const isGenerated = (steps: readonly LoggedValue[], program?: LoggedValue): boolean =>
  program !== undefined && steps.some((step) => !mentions(program.json, idOf(step).replace(/[#/].*/s, '')));

function compare(trace: FoundTrace, plan: LoggedValue, { entries: catalog }: ParsedLog): PlanComparison {
  const steps = plan.at('steps').items;
  const program = trace.run?.program;
  const hasGeneratedIds = isGenerated(steps.length > 0 ? steps : trace.entries, program);
  const isInProgram = (entry: LoggedValue): boolean =>
    mentions(program?.json ?? '', hasGeneratedIds ? (entry.at('calls').text ?? '') : baseId(idOf(entry)));
  const isPure = (calls: LoggedValue): boolean =>
    catalog.some(({ field }) => {
      const hints = field.at('risk_hints');
      return (
        field.at('id').value === calls.value && hints.at('readOnly').value === true && !hints.at('openWorld').value
      );
    });
  const byId = new Map(steps.map((step) => [idOf(step), step]));
  const own = trace.entries.filter((entry) => !idOf(entry).includes('/'));
  const byBase = groupBy(own, (entry) => baseId(idOf(entry)));
  const byTraceId = new Map(own.map((entry) => [idOf(entry), entry]));
  const constructs = new Set(steps.flatMap((step) => [step.at('arm', 'branch').text, step.at('loop').text]));
  const pairs = own.map((entry) => ({ entry, step: byId.get(baseId(idOf(entry))) }));
  const entriesOf = (id = ''): LoggedValue[] => byBase.get(id) ?? [];
  // The decisions of a loop may be in a summarised form, so a step of its body also shows that it ran.
  const loopsRun = new Set([
    ...own.filter((entry) => took(entry, 'continue')).map((entry) => baseId(idOf(entry))),
    ...pairs.map(({ step }) => step?.at('loop').text),
  ]);
  return {
    trace,
    plan,
    steps,
    pairs,
    entriesOf,
    hasGeneratedIds,
    isInProgram,
    mayBeOmitted: (entry) =>
      entry.at('calls').exists
        ? isInProgram(entry) && isPure(entry.at('calls'))
        : hasGeneratedIds || isInProgram(entry),
    isSuccess: trace.call.body.at('outcome', 'status').value === 'success',
    isConstruct: (id) => constructs.has(id),
    isExpected(step) {
      const [arm, loop] = [step.at('arm'), step.at('loop')];
      const isChosen =
        !arm.exists || entriesOf(arm.at('branch').text).some((entry) => took(entry, arm.at('label').value));
      return isChosen && (!loop.exists || loopsRun.has(loop.text));
    },
    around(entry, construct = '') {
      const counters = iterationsOf(idOf(entry)).slice(0, 64);
      const ids = [construct, ...counters.map((_, index) => [construct, ...counters.slice(0, index + 1)].join('#'))];
      return ids.map((id) => byTraceId.get(id)).findLast((it) => it !== undefined);
    },
  };
}

const made = new WeakMap<ParsedLog, PlanComparison[]>();

/** Lays each trace beside its plan, where the log holds both for one catalog. */
export function comparisons(log: ParsedLog): readonly PlanComparison[] {
  const all = made.get(log) ?? log.traces.flatMap((trace) => (trace.plan ? [compare(trace, trace.plan, log)] : []));
  made.set(log, all);
  return all;
}

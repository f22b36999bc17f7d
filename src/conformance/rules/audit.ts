import type { LogCheck, LogObservation, CheckScope } from '../judging/check.ts';
import { keptWords } from '../judging/kept.ts';
import { readLog, type ParsedLog } from '../reading/index.ts';
import { LOG_CHECKS } from './checks.ts';
import type { WireLog } from './log.ts';
import { REQUIREMENTS, type Requirement, type RuleId } from './requirements.ts';
import type { Mark, RuleVerdict } from './verdict.ts';

/** One place where a log breaks a rule. */
export interface Breach extends Requirement {
  readonly evidence: string;
  /** The offending message comes first. */
  readonly marks: readonly Mark[];
}

const marksOf = ({ fields }: LogObservation): Mark[] => fields.flatMap((field) => field?.mark ?? []);

function scopeOf({ only }: LogCheck): CheckScope | undefined {
  return typeof only === 'string'
    ? { applies: ({ has }) => has(only), otherwise: `No Language declares ${only}.` }
    : only;
}

/** Judges a log by one check or, given a place, by those of its observations whose JSON Pointer matches. */
export function judgeLog(check: LogCheck, log: ParsedLog, place?: RegExp): RuleVerdict {
  let [kept, doubtful]: (LogObservation | undefined)[] = [];
  for (const observation of check.observe(log)) {
    if (place && !place.test(marksOf(observation)[0]?.pointer ?? '')) continue;
    if (observation.isKept === false)
      return { status: 'failed', evidence: observation.words, marks: marksOf(observation) };
    if (observation.isKept) kept ??= observation;
    else doubtful ??= observation;
  }
  if (doubtful) return { status: 'not-tested', evidence: doubtful.words, marks: marksOf(doubtful) };
  if (kept) return { status: 'passed', evidence: keptWords(kept), marks: marksOf(kept) };
  const scope = scopeOf(check);
  if (scope && log.languages.length > 0 && !log.languages.some(scope.applies))
    return { status: 'not-applicable', evidence: scope.otherwise, marks: [] };
  return {
    status: 'not-tested',
    evidence: `It takes ${check.needs}.`,
    marks: [],
    ...(check.hook && { hook: check.hook }),
  };
}

function checksOf(ids?: readonly RuleId[]): [Requirement, LogCheck][] {
  return REQUIREMENTS.flatMap((rule) => {
    const check = LOG_CHECKS[rule.id];
    return check && (ids?.includes(rule.id) ?? true) ? [[rule, check]] : [];
  });
}

/** Judges a log against every rule that messages alone can settle, or against some of them. */
export function auditLog(log: WireLog, ids?: readonly RuleId[]): Map<RuleId, RuleVerdict> {
  const reading = readLog(log);
  return new Map(checksOf(ids).map(([{ id }, check]) => [id, judgeLog(check, reading)]));
}

/** Lists the rules that each exchange of a log breaks, by the index of the exchange. A rule is named once for each. */
export function breachesIn(log: WireLog): Map<number, Breach[]> {
  const reading = readLog(log);
  const breaches = new Map<number, Breach[]>();
  for (const [rule, check] of checksOf()) {
    for (const observation of check.observe(reading)) {
      if (observation.isKept !== false) continue;
      const marks = marksOf(observation);
      const exchange = marks[0]?.exchange ?? 0;
      const known = breaches.get(exchange) ?? [];
      if (known.at(-1)?.id !== rule.id)
        breaches.set(exchange, [...known, { ...rule, evidence: observation.words, marks }]);
    }
  }
  return breaches;
}

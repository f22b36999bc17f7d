import { marksOf, type LogCheck, type LogObservation, type CheckScope } from '../judging/check.ts';
import { readLog, type ParsedLog } from '../reading/index.ts';
import { LOG_CHECKS } from './checks.ts';
import { KEPT } from './kept.ts';
import type { WireLog } from './log.ts';
import { REQUIREMENTS, type RuleId } from './requirements.ts';
import type { RuleVerdict } from './verdict.ts';

function scopeOf({ only }: LogCheck): CheckScope | undefined {
  return typeof only === 'string'
    ? { applies: ({ has }) => has(only), otherwise: `No Language declares ${only}.` }
    : only;
}

/** Judges a log by the check of one rule or, given a place, by those of its observations whose JSON Pointer matches. */
export function judgeLog(id: RuleId, log: ParsedLog, place?: RegExp): RuleVerdict {
  const [check, keptWords] = [LOG_CHECKS[id], KEPT[id]];
  if (!check || !keptWords) throw new Error(`The rule ${id} has no log check, or no sentence in kept.ts.`);
  let [kept, doubtful]: (LogObservation | undefined)[] = [];
  for (const observation of check.observe(log)) {
    if (place && !place.test(marksOf(observation)[0]?.pointer ?? '')) continue;
    if (observation.isKept === false)
      return { status: 'failed', evidence: observation.words, marks: marksOf(observation) };
    if (observation.isKept) kept ??= observation;
    else doubtful ??= observation;
  }
  if (doubtful) return { status: 'not-tested', evidence: doubtful.words, marks: marksOf(doubtful) };
  if (kept) return { status: 'passed', evidence: keptWords, marks: marksOf(kept) };
  const scope = scopeOf(check);
  if (scope && log.languages.length > 0 && !log.languages.some(scope.applies))
    return { status: 'not-applicable', evidence: scope.otherwise, marks: [] };
  return {
    status: 'not-tested',
    evidence: `To judge this rule, the log must have ${check.needs}.`,
    marks: [],
    ...(check.hook && { hook: check.hook }),
  };
}

/** Judges a log against every rule that messages alone can settle, or against some of them. */
export function auditLog(log: WireLog, ids?: readonly RuleId[]): Map<RuleId, RuleVerdict> {
  const reading = readLog(log);
  const rules = REQUIREMENTS.filter(({ id }) => LOG_CHECKS[id] && (ids?.includes(id) ?? true));
  return new Map(rules.map(({ id }) => [id, judgeLog(id, reading)]));
}

// The playground loads this, and has no use for the sentences of passed checks that audit.ts brings with it.
import { marksOf } from '../judging/check.ts';
import { readLog } from '../reading/index.ts';
import { LOG_CHECKS } from './checks.ts';
import type { WireLog } from './log.ts';
import { REQUIREMENTS, type Requirement } from './requirements.ts';
import type { Mark } from './verdict.ts';

/** One place where a log breaks a rule. */
export interface Breach extends Requirement {
  readonly evidence: string;
  /** The offending message comes first. */
  readonly marks: readonly Mark[];
}

/** Lists the rules that each exchange of a log breaks, by the index of the exchange. A rule is named once for each. */
export function breachesIn(log: WireLog): Map<number, Breach[]> {
  const reading = readLog(log);
  const breaches = new Map<number, Breach[]>();
  for (const rule of REQUIREMENTS) {
    for (const observation of LOG_CHECKS[rule.id]?.observe(reading) ?? []) {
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

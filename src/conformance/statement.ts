import { PILOTAGE_VERSION } from '../protocol/constants.ts';
import type { CitedExchange, RuleResult, Statement, VectorResult } from './report.ts';
import { auditLog } from './rules/audit.ts';
import type { LoggedExchange, WireLog } from './rules/log.ts';
import { REQUIREMENTS, type RuleId } from './rules/requirements.ts';
import { conclude } from './rules/conclude.ts';
import { weightiest, type Mark, type RuleVerdict } from './rules/verdict.ts';

/** A verdict on one rule, with whom it is about and the log that its marks point into. */
export interface CitedVerdict extends RuleVerdict {
  readonly id: RuleId;
  readonly subject: string;
  readonly log: WireLog;
}

/** A failure is shown with at most this many exchanges. */
const MOST_CITED = 4;

/** Applies every check of messages to a log. */
export function citedVerdictsOf(subject: string, log: WireLog, ids?: readonly RuleId[]): CitedVerdict[] {
  return Array.from(auditLog(log, ids), ([id, verdict]) => ({ ...verdict, id, subject, log }));
}

function cite(log: readonly (LoggedExchange & Pick<CitedExchange, 'line'>)[], marks: readonly Mark[]): CitedExchange[] {
  const indexes = [...new Set(marks.map(({ exchange }) => exchange))].slice(0, MOST_CITED);
  return indexes.map((index) => {
    const { request, response, otherCaller, line } = log[index] ?? {};
    const own = marks.filter(({ exchange }) => exchange === index).map(({ side, pointer }) => ({ side, pointer }));
    return { request, response, otherCaller, line, marks: own };
  });
}

/** Gives every rule its status. Where several spoke of one rule, a failure outweighs all else. */
export function ruleResults(testimony: readonly CitedVerdict[]): RuleResult[] {
  const standing = new Map(REQUIREMENTS.map(({ id }) => [id, weightiest(testimony.filter((it) => it.id === id))]));
  const concluded = new Map(conclude((id) => standing.get(id)).map((result) => [result.id, result]));
  return REQUIREMENTS.flatMap(({ id, level, party, section }) => {
    const result = concluded.get(id);
    if (!result) return [];
    const { status, evidence, hook } = result;
    const witness = status === 'failed' ? standing.get(id) : undefined;
    const shown = witness?.status === 'failed' && {
      subject: witness.subject,
      exchanges: cite(witness.log, witness.marks),
    };
    return { id, status, level, party, section, evidence, ...(hook !== undefined && { hook }), ...shown };
  });
}

/** Where a vector has failed and none of its rules is seen broken, one of them may be, so none of them has passed. */
export function inLightOfVectors(rules: readonly RuleResult[], results: readonly VectorResult[]): RuleResult[] {
  const broken = rules.filter(({ status }) => status === 'failed').map(({ id }) => id);
  const unexplained = results.filter(
    ({ verdict, requirement_ids }) => verdict === 'FAIL' && !requirement_ids.some((id) => broken.includes(id)),
  );
  return rules.map((rule) => {
    const vector = unexplained.find(({ requirement_ids }) => requirement_ids.includes(rule.id));
    if (!vector || rule.status !== 'passed') return rule;
    const evidence = `Its vector ${vector.id} failed, and no check could tell which rule is broken, if any.`;
    return { ...rule, status: 'not-tested', evidence };
  });
}

/** Judges a wire log against the rules. The rules that only a probe can reach are `not-tested`. */
export function audit(log: WireLog, name: string, notices: readonly string[] = []): Statement {
  const requirements = ruleResults(citedVerdictsOf(name, log));
  return {
    version: 1,
    pilotage: PILOTAGE_VERSION,
    date: new Date().toISOString(),
    targets: [name],
    notices,
    requirements,
  };
}

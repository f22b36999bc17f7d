import { PILOTAGE_VERSION } from '../protocol/constants.ts';
import type { CitedExchange, RuleResult, Statement, VectorResult } from './report.ts';
import { ATTESTATIONS } from './rules/attestations.ts';
import { auditLog } from './rules/audit.ts';
import type { LoggedExchange, WireLog } from './rules/log.ts';
import { REQUIREMENTS, type RuleId } from './rules/requirements.ts';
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

const NO_PROBE = { status: 'not-tested', evidence: 'It takes a probe, and none was run.' } as const;

/** Gives every rule its status. Where several spoke of one rule, a failure outweighs all else. */
export function ruleResults(testimony: readonly CitedVerdict[]): RuleResult[] {
  return REQUIREMENTS.map(({ id, level, party, section }): RuleResult => {
    const attestation = ATTESTATIONS[id];
    if (attestation) {
      const evidence = `${attestation.reason} Look at: ${attestation.lookAt}`;
      return { id, status: 'attest', level, party, section, evidence };
    }
    const verdict = weightiest(testimony.filter((it) => it.id === id));
    const { status, evidence } = verdict ?? NO_PROBE;
    const hook = verdict?.hook;
    const shown = verdict?.status === 'failed' && {
      subject: verdict.subject,
      exchanges: cite(verdict.log, verdict.marks),
    };
    return { id, status, level, party, section, evidence, ...(hook !== undefined && { hook }), ...shown };
  });
}

/** A vector that fails shows that one of its rules is broken. Unless a check says which, none of them is `passed`. */
export function inLightOfVectors(rules: readonly RuleResult[], results: readonly VectorResult[]): RuleResult[] {
  const isBroken = (id: string): boolean => rules.some((rule) => rule.id === id && rule.status === 'failed');
  const unexplained = results.filter((it) => it.verdict === 'FAIL' && !it.requirement_ids.some(isBroken));
  return rules.map((rule) => {
    const vector = rule.status === 'passed' && unexplained.find((it) => it.requirement_ids.includes(rule.id));
    if (!vector) return rule;
    return { ...rule, status: 'not-tested', evidence: `The vector ${vector.id} failed, and this is one of its rules.` };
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

import { PILOTAGE_VERSION } from '../protocol/constants.ts';
import { count } from '../protocol/wording.ts';
import { readLog } from './reading/index.ts';
import { isForClients } from './report.ts';
import type { CitedExchange, RuleResult, Statement, VectorResult } from './report.ts';
import { auditLog } from './rules/audit.ts';
import type { LoggedExchange, WireLog } from './rules/log.ts';
import type { Coverage } from './rules/method.ts';
import { REQUIREMENTS, type RuleId } from './rules/requirements.ts';
import { methodOf } from './rules/table.ts';
import { weightiest, type Mark, type RuleVerdict } from './rules/verdict.ts';
import { crashesIn } from './troubles.ts';

/** A verdict on one rule, with whom it is about and the log that its marks point into. */
export interface CitedVerdict extends RuleVerdict {
  readonly id: RuleId;
  readonly subject: string;
  readonly log: WireLog;
  /** It comes from a probe, and not from reading the log. */
  readonly isProbed?: true;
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

const UNPROBED =
  'This rule’s probe (an active test) could not be run here, so only the recorded messages were checked.';

const NO_PROBE = {
  status: 'not-tested',
  evidence: 'This rule needs a probe (an active test), and none was run.',
} as const;

/** Says why there is nothing to attest of a rule, if that is so. */
function whyNotToAttest(rule: Pick<RuleResult, 'level' | 'party'>, tested: Parties): string | undefined {
  if (isForClients(rule) && !tested.client) return 'This rule applies to a Client, and only a Server is under test.';
  if (!isForClients(rule) && rule.party !== 'Any' && !tested.server)
    return 'This rule applies to a Server, and only a Client is under test.';
  return rule.level === 'MAY' ? 'This rule only permits something, so there is nothing to attest.' : undefined;
}

/** Who is under test. */
interface Parties {
  readonly server: boolean;
  readonly client: boolean;
}

/** Gives every rule its status. Where several spoke of one rule, a failure outweighs all else. */
export function ruleResults(
  testimony: readonly CitedVerdict[],
  tested: Parties = { server: true, client: true },
): RuleResult[] {
  return REQUIREMENTS.map(({ id, level, party, section }): RuleResult => {
    const method = methodOf(id);
    if (method.check === 'attest') {
      const excuse = whyNotToAttest({ level, party }, tested);
      const evidence = excuse ?? `${method.reason} Look at: ${method.lookAt}`;
      return { id, status: excuse ? 'not-applicable' : 'attest', level, party, section, evidence };
    }
    const heard = testimony.filter((it) => it.id === id);
    const verdict = weightiest(heard);
    const probed = weightiest(heard.filter(({ isProbed }) => isProbed))?.status ?? 'not-tested';
    const lacksProbe =
      verdict?.status === 'passed' && probed === 'not-tested' && method.checks.some(({ kind }) => kind !== 'log');
    const left = [...(method.coverage === 'part' ? [method.unchecked] : []), ...(lacksProbe ? [UNPROBED] : [])];
    const coverage: Coverage =
      left.length === 0 ? { coverage: 'whole' } : { coverage: 'part', unchecked: left.join(' ') };
    const { status, evidence } = verdict ?? NO_PROBE;
    const hook = verdict?.hook;
    const shown = verdict?.status === 'failed' && {
      subject: verdict.subject,
      exchanges: cite(verdict.log, verdict.marks),
    };
    return { id, status, level, party, section, evidence, ...coverage, ...(hook !== undefined && { hook }), ...shown };
  });
}

/** A vector that fails shows that one of its rules is broken. Unless a check says which, none of them is `passed`. */
export function inLightOfVectors(rules: readonly RuleResult[], results: readonly VectorResult[]): RuleResult[] {
  const isBroken = (id: string): boolean => rules.some((rule) => rule.id === id && rule.status === 'failed');
  const unexplained = results.filter((it) => it.verdict === 'FAIL' && !it.requirement_ids.some(isBroken));
  return rules.map((rule) => {
    const vector = rule.status === 'passed' && unexplained.find((it) => it.requirement_ids.includes(rule.id));
    if (!vector) return rule;
    return {
      ...rule,
      status: 'not-tested',
      evidence: `The vector ${vector.id} failed. It tests this rule, so the rule cannot count as passed.`,
    };
  });
}

/** Two exchanges that seem to contradict each other may be those of two clients. */
function unlessMixed(verdict: CitedVerdict): CitedVerdict {
  const cited = [...new Set(verdict.marks.map(({ exchange }) => exchange))];
  const isInDoubt = cited.length > 1 && cited.some((index) => verdict.log[index]?.isMixed);
  if (verdict.status !== 'failed' || !isInDoubt) return verdict;
  return {
    ...verdict,
    status: 'not-tested',
    evidence: 'The check compares exchanges that may belong to different clients.',
  };
}

/** Judges a wire log against the rules. The rules that only a probe can reach are `not-tested`. */
export function audit(log: WireLog, name: string, notices: readonly string[] = []): Statement {
  const mixed = log.filter(({ isMixed }) => isMixed).length;
  const requirements = ruleResults(citedVerdictsOf(name, log).map((it) => (mixed > 0 ? unlessMixed(it) : it)));
  const ambiguity = `The log is ambiguous: it mixes the messages of several clients, and ${count(mixed, 'exchange')} could belong to any of them. The rules that compare exchanges were not judged on those exchanges. Write one log for each client, or wrap each message as {"session": NAME, "message": …}.`;
  return {
    version: 1,
    pilotage: PILOTAGE_VERSION,
    date: new Date().toISOString(),
    targets: [name],
    notices,
    troubles: [...(mixed > 0 ? [{ text: ambiguity, failsRun: false }] : []), ...crashesIn(readLog(log), name)],
    requirements,
  };
}

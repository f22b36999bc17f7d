import type { JsonObject } from '../protocol/json.ts';
import { isMandatory, type Requirement } from './rules/requirements.ts';
import type { Mark } from './rules/verdict.ts';

/** A SKIP is a record of what was not tested, never a waiver. */
export type Verdict = 'PASS' | 'FAIL' | 'SKIP';

/** The verdict on one assertion of a vector. One that was never checked is a FAIL without `expected`. */
export interface AssertionResult {
  /** One of the vector's `assertion_ids`, or the name of a structured member of its `expected`. */
  readonly id: string;
  readonly text: string;
  readonly verdict: 'PASS' | 'FAIL';
  readonly expected?: string;
  /** What was found instead. It is left out where nothing was found. */
  readonly actual?: unknown;
}

/** One request and its response, as whole JSON-RPC messages. */
export interface RecordedExchange {
  /** `action` is what the vector is about. The others prepare it, or look at what it did. */
  role: 'opening' | 'support' | 'action';
  /** A string if the vector sends text that is not JSON. */
  readonly request: JsonObject | string;
  response?: JsonObject;
  /** Set on the exchanges of a second Session. */
  readonly otherCaller?: true;
  /** JSON Pointers to the values in the response that the check read. */
  readonly read: string[];
}

/** One vector, tried on one Server, Language or Host. */
export interface Trial {
  readonly subject: string;
  readonly verdict: 'PASS' | 'FAIL';
  /** Why the check stopped early, if it did. */
  readonly problem?: string;
  readonly assertions: readonly AssertionResult[];
  readonly exchanges: readonly RecordedExchange[];
}

/** A vector fails if any trial does, and is skipped if nothing could be tried. */
export interface VectorResult {
  readonly id: string;
  readonly title: string;
  readonly verdict: Verdict;
  /** Why it failed or was skipped, in one line. */
  readonly reason?: string;
  readonly requirement_ids: readonly string[];
  readonly duration_ms: number;
  readonly trials: readonly Trial[];
}

export interface Summary {
  readonly total: number;
  readonly passed: number;
  readonly failed: number;
  readonly skipped: number;
}

/** `passed` needs evidence from this very run. */
export const RULE_STATUSES = ['passed', 'failed', 'not-applicable', 'not-tested', 'attest'] as const;
export type RuleStatus = (typeof RULE_STATUSES)[number];

/** An exchange that shows a failure, with the places in it that matter. */
export interface CitedExchange {
  readonly request?: JsonObject | string;
  readonly response?: JsonObject;
  readonly otherCaller?: boolean;
  /** Where it starts in an audited file. */
  readonly line?: number;
  readonly marks: readonly Omit<Mark, 'exchange'>[];
}

/** What is known of one rule at the end of a run. */
export interface RuleResult extends Omit<Requirement, 'id'> {
  readonly id: string;
  readonly status: RuleStatus;
  /** What was seen, what is wrong, why the rule does not apply, what would reach it, or what to look at. */
  readonly evidence: string;
  /** How much of the rule its checks judge. It is absent for `attest`, and in the reports of earlier releases. */
  readonly coverage?: 'whole' | 'part';
  /** For `part`: what the checks leave of the rule. */
  readonly unchecked?: string;
  /** For `not-tested`: the part of a binding that would reach it. */
  readonly hook?: string;
  /** For `failed`: who broke it. */
  readonly subject?: string;
  /** For `failed`: the offending exchange, and then those that it contradicts. */
  readonly exchanges?: readonly CitedExchange[];
}

/** What a server under test said of itself, and how it was tested. */
export interface TestedServer {
  /** Its name among the `targets`. */
  readonly target: string;
  readonly name?: string;
  readonly version?: string;
  /** The revision of MCP that was spoken. */
  readonly revision: string;
  readonly languages: readonly string[];
  /** The name of the binding, if one fitted. */
  readonly binding?: string;
}

/** Something that went wrong in a run and is no breach of a rule, such as a crash. */
export interface Trouble {
  readonly text: string;
  readonly failsRun: boolean;
}

/** What a run of the harness, or the audit of a wire log, says about every rule. An audit has no vectors. */
export interface Statement {
  /** The version of this format. */
  readonly version: 1;
  readonly pilotage: string;
  /** When the run ended, in ISO 8601. The oldest reports have no date, and no `requirements`. */
  readonly date?: string;
  readonly targets: readonly string[];
  readonly servers?: readonly TestedServer[];
  /** What the reader should know about the run as a whole, such as a binding that did not fit. */
  readonly notices: readonly string[];
  readonly troubles?: readonly Trouble[];
  /** Why the run ended early, if it did. */
  readonly interrupted?: string;
  readonly summary?: Summary;
  readonly results?: readonly VectorResult[];
  readonly requirements: readonly RuleResult[];
  /** The ids of the failures that a baseline lists, and of what it lists that now passes. */
  readonly baseline?: { readonly known: readonly string[]; readonly mended: readonly string[] };
}

/** The result of one run of the harness. */
export interface Report extends Statement {
  readonly summary: Summary;
  readonly results: readonly VectorResult[];
}

/** Tells a rule that binds a Client, or a part of one, from those that can bind a Server. */
export function isForClients({ party }: Pick<Requirement, 'party'>): boolean {
  return party === 'Client' || party === 'Host' || party === 'Model';
}

/** Counts the rules of each status. */
export function countRules(requirements: readonly RuleResult[]): Record<RuleStatus, number> {
  const counts = { passed: 0, failed: 0, 'not-applicable': 0, 'not-tested': 0, attest: 0 };
  for (const { status } of requirements) counts[status]++;
  return counts;
}

/** Lists the ids of the vectors that failed, and of the broken rules at the level MUST or MUST NOT. */
export function failuresOf({ results = [], requirements }: Statement): string[] {
  const broken = requirements.filter((rule) => rule.status === 'failed' && isMandatory(rule));
  return [...results.filter(({ verdict }) => verdict === 'FAIL'), ...broken].map(({ id }) => id);
}

/** Lists the failures that fail the run: those that no baseline knows. */
export function newFailures(report: Statement): string[] {
  return failuresOf(report).filter((id) => !report.baseline?.known.includes(id));
}

/** Tells whether a run fails: by a new failure, or by a trouble, which no baseline excuses. */
export function hasFailed(report: Statement): boolean {
  return newFailures(report).length > 0 || (report.troubles ?? []).some(({ failsRun }) => failsRun);
}

/** Tells a rule that passed checks which judge only a part of it. */
export function isPassedInPart({ status, coverage }: RuleResult): boolean {
  return status === 'passed' && coverage === 'part';
}

/** A run could test little if it leaves more than this share of the rules that apply untested. */
const MOST_UNTESTED = 0.2;

/** Tells whether a run left too many rules untested to speak for its subject. */
export function hasTestedLittle({ requirements }: Statement): boolean {
  const { passed, failed, 'not-tested': untested } = countRules(requirements);
  return passed + failed === 0 || untested > (passed + failed + untested) * MOST_UNTESTED;
}

/** Gives what a run comes to. Only one that ran to its end, untroubled, and tested most of what applies has `passed`. */
export function outcomeOf(report: Statement): 'passed' | 'inconclusive' | 'failed' {
  if (hasFailed(report)) return 'failed';
  const { interrupted, troubles = [] } = report;
  return interrupted !== undefined || troubles.length > 0 || hasTestedLittle(report) ? 'inconclusive' : 'passed';
}

/** Counts the verdicts. */
export function summarize(results: readonly VectorResult[]): Summary {
  const count = (wanted: Verdict): number => results.filter(({ verdict }) => verdict === wanted).length;
  return { total: results.length, passed: count('PASS'), failed: count('FAIL'), skipped: count('SKIP') };
}

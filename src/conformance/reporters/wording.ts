// What every form of a report says in the same words. All of it is plain text, in which `this` is code.
import { count } from '../../protocol/wording.ts';
import { countRules, hasTestedLittle, isPassedInPart, newFailures, outcomeOf } from '../report.ts';
import type { RuleResult, RuleStatus, Statement, Summary, TestedServer } from '../report.ts';
import { isMandatory } from '../rules/requirements.ts';

/** The statuses in the order of a statement. A `label` follows a number of rules. */
export const STATUSES: readonly { status: RuleStatus; label: string; meaning: string }[] = [
  { status: 'passed', label: 'passed', meaning: 'This run saw the rule being followed, and never saw it broken.' },
  { status: 'failed', label: 'failed', meaning: 'This run saw the rule broken.' },
  {
    status: 'not-applicable',
    label: 'not applicable',
    meaning: 'The rule is about a feature that is absent, or applies to a party that was not under test.',
  },
  { status: 'not-tested', label: 'not tested', meaning: 'This run had no evidence either way.' },
  { status: 'attest', label: 'to attest', meaning: 'No observation can settle the rule, so a person has to look.' },
];

/** The rules that passed checks of only a part of them, as a statement names them. */
export const IN_PART = {
  label: 'passed in part',
  meaning: 'The checks passed, but they cover only part of the rule. A person has to look at the rest.',
} as const;

/** Gives a rule's evidence, and what its checks leave if it passed them. */
export function evidenceOf(rule: RuleResult): string {
  return isPassedInPart(rule) ? `${rule.evidence} Not checked: ${rule.unchecked}` : rule.evidence;
}

/** Says what a run comes to, and how much of the specification that speaks for. */
export function conclusionOf(report: Statement): string {
  const { requirements, results = [], interrupted, troubles = [] } = report;
  const inPart = requirements.filter(isPassedInPart).length;
  const { passed, failed, 'not-tested': untested } = countRules(requirements);
  const musts = requirements.filter((rule) => rule.status === 'failed' && isMandatory(rule)).length;
  const vectors = results.filter(({ verdict }) => verdict === 'FAIL').length;
  const rules = (amount: number, levels: string): string =>
    `${count(amount, 'rule')} at the level ${levels} ${amount === 1 ? 'is' : 'are'} broken.`;
  const isEmpty = passed + failed === 0 && results.every(({ verdict }) => verdict === 'SKIP');
  const sentences = [
    outcomeOf(report) === 'inconclusive' && 'Inconclusive.',
    interrupted !== undefined && 'The run did not finish.',
    troubles.length > 0 &&
      `The run ${outcomeOf(report) === 'failed' ? 'failed, and ' : ''}had ${count(troubles.length, 'problem')} outside the rule checks.`,
    musts > 0 && rules(musts, 'MUST or MUST NOT'),
    vectors > 0 && `${count(vectors, 'vector')} failed.`,
    musts + vectors === 0 &&
      !troubles.some(({ failsRun }) => failsRun) &&
      (isEmpty ? 'Nothing was tested.' : 'Nothing that was tested breaks a MUST or a MUST NOT.'),
    failed > musts && rules(failed - musts, 'SHOULD or SHOULD NOT'),
    untested > 0 && !isEmpty && `${count(untested, 'rule')} ${untested === 1 ? 'was' : 'were'} not tested.`,
    !isEmpty && untested > 0 && hasTestedLittle(report) && 'That is too many for this run to show overall conformance.',
    inPart > 0 && `${count(inPart, 'rule')} passed only in part.`,
    requirements.length === 0 && 'This report has only vectors. Run the harness again to get a status for every rule.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function serverWords({ name = 'Unnamed', version, revision, languages, binding }: TestedServer): string {
  const parts = [
    version === undefined ? name : `${name} ${version}`,
    languages.length > 0 ? `with ${languages.join(', ')}` : 'with no valid manifest',
    `on MCP ${revision}`,
    binding === undefined ? 'tested without a binding' : `tested with the binding "${binding}"`,
  ];
  return parts.join(', ');
}

/** Lists what was tested, and when. */
export function factsOf({ date, targets, servers = [], summary }: Statement): [name: string, value: string][] {
  const facts = [
    ['Date', date && `${date.slice(0, 10)}, ${date.slice(11, 16)} UTC`],
    ['Tested', targets.join(', ')],
    ...servers.map((server) => ['Server', serverWords(server)]),
    ['Vectors', summary && vectorTotals(summary)],
  ];
  return facts.flatMap(([name, value]) => (name && value ? [[name, value]] : []));
}

/** Groups the rules that were not tested by the hook that would reach them. Those without one come last. */
export function untestedByHook(requirements: readonly RuleResult[]): [hook: string | undefined, RuleResult[]][] {
  const untested = requirements.filter(({ status }) => status === 'not-tested');
  const hooks = [...new Set(untested.map(({ hook }) => hook))].sort();
  return hooks.map((hook) => [hook, untested.filter((rule) => rule.hook === hook)]);
}

/** Says what a baseline has changed. */
export function baselineLines(report: Statement): string[] {
  if (!report.baseline) return [];
  const { known, mended } = report.baseline;
  const fresh = newFailures(report);
  return [
    `Baseline: ${count(known.length, 'known failure')}, and ${fresh.length > 0 ? `${fresh.length} new: ${fresh.join(', ')}` : 'no new failures'}.`,
    ...(mended.length > 0 ? [`These now pass, so you can remove them from the baseline: ${mended.join(', ')}.`] : []),
  ];
}

export function ruleTotals(requirements: readonly RuleResult[]): string {
  const counts = countRules(requirements);
  const each = STATUSES.map(({ status, label }) => `${counts[status]} ${label}`);
  return `Rules: ${each.join(', ')}, of ${requirements.length}`;
}

/** Says how many of the rules that passed were checked whole. A report of an earlier release does not know. */
export function coverageLines(requirements: readonly RuleResult[]): string[] {
  const passed = requirements.filter(({ status, coverage }) => status === 'passed' && coverage !== undefined);
  const inPart = passed.filter(isPassedInPart).length;
  if (passed.length === 0) return [];
  return [`Of the rules that passed, the harness checked ${passed.length - inPart} fully and ${inPart} only in part.`];
}

export function vectorTotals({ total, passed, failed, skipped }: Summary): string {
  return `${passed} passed, ${failed} failed, ${skipped} skipped, of ${count(total, 'vector')}`;
}

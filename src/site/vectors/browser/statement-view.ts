// Draws a conformance statement: the conclusion first, then each failure, then all the rest in folds.
import { countRules, isPassedInPart, outcomeOf } from '../../../conformance/report.ts';
import type { RuleResult, RuleStatus, Statement, VectorResult } from '../../../conformance/report.ts';
import { vectorUrl } from '../../../conformance/reporters/links.ts';
import { baselineLines, conclusionOf, factsOf } from '../../../conformance/reporters/wording.ts';
import { evidenceOf, IN_PART, STATUSES, untestedByHook } from '../../../conformance/reporters/wording.ts';
import { withKeywordMark } from '../../../conformance/rules/edition.ts';
import { make } from '../../layout/browser/make.ts';
import { brokenRuleView, failedVectorView, type RuleTexts } from './failure-view.ts';
import { fold, link, paragraph, ruleLink, words, type Content } from './parts.ts';

/** Only this many failures of each kind start unfolded. */
const OPEN_FAILURES = 2;

const TONES: Partial<Record<RuleStatus, string>> = { passed: 'ok', failed: 'error', 'not-tested': 'warn' };

const OUTCOME_TONES = { passed: 'ok', inconclusive: 'warn', failed: 'error' } as const;

const item = (head: Content[], text = ''): HTMLElement => make('li', {}, make('p', {}, ...head), paragraph(text));
const list = (items: HTMLElement[]): HTMLElement => make('ul', {}, ...items);

const labelOf = ({ id, level, party }: RuleResult): string => withKeywordMark(id, `${level} · ${party}`);

const ruleList = (rules: readonly RuleResult[]): HTMLElement =>
  list(rules.map((rule) => item([ruleLink(rule.id), ' ', labelOf(rule)], evidenceOf(rule))));

const vectorList = (results: readonly VectorResult[]): HTMLElement =>
  list(results.map(({ id, title, reason }) => item([link(vectorUrl(id), make('code', {}, id))], reason ?? title)));

function untestedLists(rules: readonly RuleResult[]): Content[] {
  return untestedByHook(rules).flatMap(([hook, reached]) => [
    paragraph(hook ? `With \`${hook}\` in the binding` : 'Not testable in this run', 'group'),
    ruleList(reached),
  ]);
}

function countsView(rules: readonly RuleResult[]): HTMLElement {
  const counts = countRules(rules);
  const inPart = rules.filter(isPassedInPart).length;
  const passed = inPart > 0 ? `rules passed, ${inPart} of them in part` : 'rules passed';
  const tiles = STATUSES.map(({ status, label }) => {
    const tone = counts[status] > 0 && TONES[status];
    return make(
      'li',
      { className: tone ? `tone-${tone}` : '' },
      make('b', {}, String(counts[status])),
      ` ${status === 'passed' ? passed : label}`,
    );
  });
  return make('ul', { className: 'counts', ariaLabel: 'Rules' }, ...tiles);
}

function failureViews({ requirements, results = [], baseline }: Statement, texts: RuleTexts): Content[] {
  const optionsOf = ({ id }: { id: string }, index: number) => ({
    texts,
    isOpen: index < OPEN_FAILURES,
    isKnown: baseline?.known.includes(id) ?? false,
  });
  const broken = requirements.filter(({ status }) => status === 'failed');
  const failed = results.filter(({ verdict }) => verdict === 'FAIL');
  return [
    ...titled(
      'Broken rules',
      broken.map((rule, index) => brokenRuleView(rule, optionsOf(rule, index))),
    ),
    ...titled(
      'Failed vectors',
      failed.map((result, index) => failedVectorView(result, optionsOf(result, index))),
    ),
  ];
}

function otherViews({ requirements, results = [] }: Statement): Content[] {
  const counted = (label: string, { length }: readonly unknown[], inside: () => Content[]): Content[] =>
    length > 0 ? [fold([make('b', {}, String(length)), ` ${label}`], inside)] : [];
  const inPart = requirements.filter(isPassedInPart);
  const ruleFolds = STATUSES.filter(({ status }) => status !== 'failed').flatMap(({ status, label, meaning }) => {
    const rules = requirements.filter((rule) => rule.status === status && !isPassedInPart(rule));
    const inside = (): Content[] => (status === 'not-tested' ? untestedLists(rules) : [ruleList(rules)]);
    const name = status === 'passed' && inPart.length > 0 ? 'passed in full' : label;
    return counted(name, rules, () => [paragraph(meaning, 'aside'), ...inside()]);
  });
  const partFold = counted(IN_PART.label, inPart, () => [paragraph(IN_PART.meaning, 'aside'), ruleList(inPart)]);
  const vectorFolds = Object.entries({ PASS: 'passed', SKIP: 'skipped' }).flatMap(([wanted, label]) => {
    const having = results.filter(({ verdict }) => verdict === wanted);
    return counted(label, having, () => [vectorList(having)]);
  });
  return [...titled('Other rules', [...partFold, ...ruleFolds]), ...titled('Other vectors', vectorFolds)];
}

function titled(title: string, content: Content[]): Content[] {
  return content.length > 0 ? [make('h4', {}, title), ...content] : [];
}

/** `tools` are the buttons that act on the report. */
export function statementView(report: Statement, texts: RuleTexts, tools: Content[]): HTMLElement {
  const { requirements, notices, interrupted, troubles = [] } = report;
  const tone = OUTCOME_TONES[outcomeOf(report)];
  const facts = factsOf(report).flatMap(([name, value]) => [make('dt', {}, name), make('dd', {}, ...words(value))]);
  const view = make(
    'section',
    { className: 'conformance-statement card', tabIndex: -1, ariaLabel: 'Conformance statement' },
    make('h3', {}, 'Conformance statement'),
    paragraph(conclusionOf(report), `notice tone-${tone}`),
    ...troubles.map(({ text }) => paragraph(text)),
    make('dl', {}, ...facts),
    ...(requirements.length > 0 ? [countsView(requirements)] : []),
    ...[...(interrupted ? [interrupted] : []), ...notices, ...baselineLines(report)].map((text) => paragraph(text)),
    ...tools,
    ...failureViews(report, texts),
    ...otherViews(report),
  );
  view.dataset.testid = 'statement';
  return view;
}

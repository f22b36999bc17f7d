import {
  countRules,
  isForClients,
  isPassedInPart,
  type RuleResult,
  type Statement,
  type VectorResult,
} from '../report.ts';
import { EDITION, withKeywordMark } from '../rules/edition.ts';
import { DEFAULT_SITE, requirementUrl, vectorUrl } from './links.ts';
import { citedLines, plain, trialLines } from './text.ts';
import {
  baselineLines,
  conclusionOf,
  coverageLines,
  factsOf,
  IN_PART,
  ruleTotals,
  STATUSES,
  untestedByHook,
} from './wording.ts';

const PREFACE =
  'Pilotage is an extension of MCP. Its conformance harness checked the software named below against the rules of the specification and against its standard tests, which are called vectors. A rule counts as passed only on evidence from this run, which does not prove that the rule always holds.';

/** Keeps what a server wrote from becoming markup. What stands in backticks is code, where nothing is markup. */
function text(value: string): string {
  const pieces = plain(value).split(/(`[^`]+`)/);
  return pieces
    .map((piece, index) => piece.replace(index % 2 ? /\|/g : /[\\`*_[\]<>|&~#]|:(?=\/\/)/g, '\\$&'))
    .join('');
}

const capitalized = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);
const row = (...cells: (string | number)[]): string => `| ${cells.join(' | ')} |`;
const table = (head: string[], rows: string[]): string =>
  [row(...head), row(...head.map(() => '---')), ...rows].join('\n');
const section = (title: string, blocks: string[]): string[] => (blocks.length > 0 ? [`## ${title}`, ...blocks] : []);

const verbatim = (lines: string[]): string[] =>
  lines.length > 0 ? [lines.map((line) => `    ${line}`).join('\n')] : [];
const ruleLink = (id: string, site: string): string => `[${id}](${requirementUrl(id, site)})`;

function countsTable(rules: readonly RuleResult[]): string {
  const counts = countRules(rules);
  const rows = STATUSES.map(({ status, label, meaning }) => row(capitalized(label), counts[status], meaning));
  return table(['Rules', 'Count', 'Meaning'], [...rows, row('All', rules.length, '')]);
}

function brokenRule({ id, level, subject, evidence, exchanges = [] }: RuleResult, site: string): string[] {
  return [
    `### ${ruleLink(id, site)} (${withKeywordMark(id, level)})`,
    `${subject ? `On ${text(subject)}. ` : ''}${text(evidence)}`,
    ...verbatim(exchanges.flatMap(citedLines)),
  ];
}

function failedVector({ id, title, trials, requirement_ids }: VectorResult, site: string): string[] {
  return [
    `### [${id}](${vectorUrl(id, site)}): ${text(title)}`,
    `It tests ${requirement_ids.map((rule) => ruleLink(rule, site)).join(', ')}.`,
    ...verbatim(trials.filter(({ verdict }) => verdict === 'FAIL').flatMap(trialLines)),
  ];
}

function untested(rules: readonly RuleResult[], site: string): string[] {
  const lines = untestedByHook(rules).map(([hook, reached]) => {
    const way = hook ? `With ${text(`\`${hook}\``)} in the binding` : 'Not testable in this run';
    return `- ${way}: ${reached.map(({ id }) => ruleLink(id, site)).join(', ')}`;
  });
  const lead =
    'A binding gives the harness programs in the Language under test, and ways to read and change its state.';
  return lines.length > 0 ? [lead, lines.join('\n')] : [];
}

function remainders(rules: readonly RuleResult[], site: string): string[] {
  const lines = rules
    .filter(isPassedInPart)
    .map(({ id, unchecked = '' }) => `- ${ruleLink(id, site)}: ${text(unchecked)}`);
  return lines.length > 0 ? [IN_PART.meaning, lines.join('\n')] : [];
}

function statusCell(rule: RuleResult): string {
  if (rule.status === 'failed') return '**failed**';
  return isPassedInPart(rule) ? IN_PART.label : rule.status;
}

function checklists(rules: readonly RuleResult[], site: string): string[] {
  const open = rules.filter(({ status }) => status === 'attest');
  const checklist = (title: string, own: RuleResult[]): string[] => {
    const lines = own.map(
      ({ id, level, evidence }) => `- [ ] ${ruleLink(id, site)} (${withKeywordMark(id, level)}): ${text(evidence)}`,
    );
    return lines.length > 0 ? [`### ${title}`, lines.join('\n')] : [];
  };
  if (open.length === 0) return [];
  return [
    'The harness cannot check these rules. Before you share this statement, check each rule that applies to your Server or Client, and tick it.',
    ...checklist(
      'For a Server',
      open.filter((rule) => !isForClients(rule)),
    ),
    ...checklist('For a Client', open.filter(isForClients)),
  ];
}

/** Writes the conformance statement: a dated account of every rule, to hand on. */
export function formatMarkdown(report: Statement, site = DEFAULT_SITE): string {
  const { pilotage, interrupted, notices, requirements: rules = [], results = [] } = report;
  const vectorRows = results.map(({ id, title, verdict, reason = '' }) =>
    row(`[${id}](${vectorUrl(id, site)})`, text(title), verdict === 'FAIL' ? '**FAIL**' : verdict, text(reason)),
  );
  const ruleRows = rules.map((rule) =>
    row(
      ruleLink(rule.id, site),
      text(rule.section),
      withKeywordMark(rule.id, rule.level),
      rule.party,
      statusCell(rule),
      text(rule.evidence),
    ),
  );
  const ifRules = (block: string): string[] => (rules.length > 0 ? [block] : []);
  const broken = rules.filter(({ status }) => status === 'failed');
  const failed = results.filter(({ verdict }) => verdict === 'FAIL');

  return [
    `# Pilotage ${text(pilotage)} conformance statement`,
    `${PREFACE} ${EDITION}`,
    factsOf(report)
      .map(([name, value]) => `- ${name}: ${text(value)}`)
      .join('\n'),
    `**${conclusionOf({ ...report, requirements: rules })}**`,
    ...(report.troubles ?? []).map((trouble) => `> ${text(trouble.text)}`),
    ...[...(interrupted ? [interrupted] : []), ...notices, ...baselineLines(report)].map(text),
    ...ifRules(countsTable(rules)),
    ...coverageLines(rules),
    ...section(
      'Broken rules',
      broken.flatMap((rule) => brokenRule(rule, site)),
    ),
    ...section(
      'Failed vectors',
      failed.flatMap((result) => failedVector(result, site)),
    ),
    ...section('Not tested', untested(rules, site)),
    ...section('Passed in part', remainders(rules, site)),
    ...section('To attest', checklists(rules, site)),
    ...section('Every vector', results.length > 0 ? [table(['Vector', 'Tests', 'Verdict', 'Reason'], vectorRows)] : []),
    ...section('Every rule', ifRules(table(['Rule', 'Section', 'Level', 'Party', 'Status', 'Evidence'], ruleRows))),
    ...ifRules(ruleTotals(rules)),
  ].join('\n\n');
}

import { countRules, type RuleResult, type Statement, type VectorResult } from '../report.ts';
import { isMandatory } from '../rules/requirements.ts';
import { DEFAULT_SITE, requirementUrl, vectorUrl } from './links.ts';
import { baselineLines, citedLines, plain, ruleTotals, STATUS_WORDS, untestedByHook, vectorTotals } from './text.ts';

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

function conclusion({ requirements, results = [], interrupted }: Statement): string {
  const broken = requirements.filter((rule) => rule.status === 'failed' && isMandatory(rule)).length;
  const failed = results.filter(({ verdict }) => verdict === 'FAIL').length;
  const found =
    broken + failed === 0
      ? 'Nothing that was tested breaks a MUST or a MUST NOT.'
      : `**Broken rules at the level MUST or MUST NOT: ${broken}. Failed vectors: ${failed}.**`;
  const stopped = interrupted === undefined ? '' : ` **The run did not finish.** ${text(interrupted)}`;
  return `${found}${stopped} A rule counts as passed only on evidence from this run, which is no proof that it always holds.`;
}

/** Writes the conformance statement: a dated account of every rule, to hand on. */
export function formatMarkdown(report: Statement, site = DEFAULT_SITE): string {
  const { pilotage, date, targets, notices, requirements, results = [], summary } = report;
  const link = ({ id }: RuleResult): string => `[${id}](${requirementUrl(id, site)})`;
  const counts = countRules(requirements);
  const having = (status: RuleResult['status']): RuleResult[] => requirements.filter((rule) => rule.status === status);

  const failure = (rule: RuleResult): string[] => [
    `### ${link(rule)} (${rule.level})`,
    `${rule.subject ? `On ${text(rule.subject)}. ` : ''}${text(rule.evidence)}`,
    ...(rule.exchanges?.length
      ? [
          rule.exchanges
            .flatMap(citedLines)
            .map((line) => `    ${line}`)
            .join('\n'),
        ]
      : []),
  ];
  const ruleRow = (rule: RuleResult): string =>
    row(
      link(rule),
      rule.section,
      rule.level,
      rule.party,
      rule.status === 'failed' ? '**failed**' : rule.status,
      text(rule.evidence),
    );
  const vectorRow = ({ id, verdict, reason = '' }: VectorResult): string =>
    row(`[${id}](${vectorUrl(id, site)})`, verdict, text(reason));
  const hooks = untestedByHook(requirements).map(
    ([hook, rules]) =>
      `- ${hook ? `With \`${hook}\` in the binding` : 'Out of reach in this run'}: ${rules.map(link).join(', ')}`,
  );

  return [
    `# Pilotage ${pilotage} conformance statement`,
    [
      `- Date: ${date.slice(0, 10)}, ${date.slice(11, 16)} UTC`,
      `- Tested: ${targets.map(text).join(', ')}`,
      ...(summary ? [`- Vectors: ${vectorTotals(summary)}`] : []),
    ].join('\n'),
    conclusion(report),
    ...[...notices, ...baselineLines(report)].map(text),
    table(
      ['Rules', 'Count'],
      [
        ...STATUS_WORDS.map(([status, words]) => row(capitalized(words), counts[status])),
        row('All', requirements.length),
      ],
    ),
    ...section('Broken', having('failed').flatMap(failure)),
    ...section('Not tested', hooks.length > 0 ? [hooks.join('\n')] : []),
    ...section('To attest', [
      'No observation can settle these. Whoever hands this statement on ticks each after looking.',
      having('attest')
        .map((rule) => `- [ ] ${link(rule)}: ${text(rule.evidence)}`)
        .join('\n'),
    ]),
    ...section('Vectors', results.length > 0 ? [table(['Vector', 'Verdict', 'Reason'], results.map(vectorRow))] : []),
    ...section('Every rule', [
      table(['Rule', 'Section', 'Level', 'Party', 'Status', 'Evidence'], requirements.map(ruleRow)),
    ]),
    ruleTotals(requirements),
  ].join('\n\n');
}

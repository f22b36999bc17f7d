import { isObject } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import type { AssertionResult, CitedExchange, RuleResult, Statement, Trial, VectorResult } from '../report.ts';
import { keywordNotes } from '../rules/edition.ts';
import { isMandatory } from '../rules/requirements.ts';
import { VECTORS } from '../vectors/vector.ts';
import { DEFAULT_SITE, requirementUrl, vectorUrl } from './links.ts';
import { baselineLines, conclusionOf, coverageLines, ruleTotals, untestedByHook, vectorTotals } from './wording.ts';

const ID_WIDTH = Math.max(...VECTORS.map(({ id }) => id.length));
const LONGEST_VALUE = 700;
const MOST_EXCHANGES = 8;
const MOST_MARKS = 3;
const MOST_IDS = 6;

/** Keeps a server's text on one line and away from the terminal's control codes, and cuts it if it is long. */
export function plain(text: string): string {
  const shown = text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}… (${text.length} characters)` : text;
  return shown.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\uFFFE\uFFFF]/gu, '\uFFFD');
}

const json = (value: unknown): string => plain(JSON.stringify(value) ?? 'nothing');
const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

function assertionLines({ text, verdict, expected, actual }: AssertionResult): string[] {
  if (verdict === 'PASS') return [`✓ ${text}`];
  if (expected === undefined) return [`✗ ${text} (not checked)`];
  return [`✗ ${text}`, `    expected: ${plain(expected)}`, `    actual:   ${json(actual)}`];
}

function exchangeLines({ request, response, otherCaller }: Omit<CitedExchange, 'marks'>): string[] {
  const sent = typeof request === 'string' ? plain(request) : json(request);
  // The text block mostly repeats structuredContent, and would use up the line.
  const result = isObject(response?.result) && response.result.structuredContent !== undefined && response.result;
  const received = result ? { ...response, result: { ...result, content: undefined } } : response;
  const answer = `← ${received ? json(received) : 'no answer'}`;
  return request === undefined ? [answer] : [`→ ${otherCaller ? '(second Session) ' : ''}${sent}`, answer];
}

/** Explains one trial: each assertion, what was expected and found, and the exchange. */
export function trialLines({ subject, assertions, problem, exchanges }: Trial): string[] {
  const omitted = exchanges.length - MOST_EXCHANGES;
  return [
    `On ${plain(subject)}:`,
    ...indent(assertions.flatMap(assertionLines)),
    ...(problem === undefined ? [] : [`  The check stopped early. ${plain(problem)}`]),
    'Exchange:',
    ...(omitted > 0 ? [`  (${omitted} earlier calls are in the JSON report)`] : []),
    ...indent(exchanges.slice(-MOST_EXCHANGES).flatMap(exchangeLines)),
  ];
}

/** Explains a FAIL: each assertion, what was expected and found, the exchange, and where the rules are. */
export function failureLines({ id, trials, requirement_ids }: VectorResult, site: string): string[] {
  return [
    ...trials.filter(({ verdict }) => verdict === 'FAIL').flatMap(trialLines),
    'Requirements:',
    ...indent(requirement_ids.map((requirement) => requirementUrl(requirement, site))),
    `Vector: ${vectorUrl(id, site)}`,
  ];
}

/** Writes one line that starts with the verdict and the id. A FAIL has indented lines after it. */
export function formatResult(result: VectorResult, site = DEFAULT_SITE): string {
  const { id, verdict, reason, trials } = result;
  const line = `${verdict} ${id.padEnd(ID_WIDTH)}  ${plain(reason ?? trials.map(({ subject }) => subject).join(', '))}`;
  return verdict === 'FAIL' ? [line, ...indent(failureLines(result, site)), ''].join('\n') : line;
}

/** Shows an exchange that a failure cites. A message may be cut, so each marked value has a line of its own. */
export function citedLines(exchange: CitedExchange): string[] {
  const marked = exchange.marks.filter(({ pointer }) => pointer !== '').slice(0, MOST_MARKS);
  return [
    ...(exchange.line === undefined ? [] : [`From line ${exchange.line}:`]),
    ...exchangeLines(exchange),
    ...marked.map(({ side, pointer }) => `  ^ ${plain(pointer)}: ${json(valueAt(exchange[side], pointer))}`),
  ];
}

/** Explains a broken rule: who broke it, the exchanges, and where the rule is. */
export function breachLines({ id, subject, exchanges = [] }: RuleResult, site: string): string[] {
  return [
    ...(subject === undefined ? [] : [`On ${plain(subject)}:`]),
    ...indent(exchanges.flatMap(citedLines)),
    ...keywordNotes(id),
    `Rule: ${requirementUrl(id, site)}`,
  ];
}

function untestedLines(requirements: readonly RuleResult[]): string[] {
  const lines = untestedByHook(requirements).map(([hook, rules]) => {
    const more = rules.length > MOST_IDS ? ` and ${rules.length - MOST_IDS} more` : '';
    return `${hook ?? 'no hook'}: ${rules
      .slice(0, MOST_IDS)
      .map(({ id }) => id)
      .join(', ')}${more}`;
  });
  const head =
    'Rules not tested, grouped by the part of a binding that they need (--reporter markdown gives each reason):';
  return lines.length > 0 ? [head, ...indent(lines), ''] : [];
}

/** Writes the end of a text report: each broken rule, what was not tested, the notices and the totals. */
export function formatSummary(report: Statement, site = DEFAULT_SITE): string {
  const { notices, summary, requirements = [], interrupted, troubles = [] } = report;
  const breaches = requirements
    .filter(({ status }) => status === 'failed')
    .flatMap((rule) => {
      const level = isMandatory(rule) ? rule.level : `${rule.level}, which does not fail the run`;
      return [`BROKEN ${rule.id} (${level}) ${plain(rule.evidence)}`, ...indent(breachLines(rule, site)), ''];
    });
  // The hooks of a binding say nothing to one who has only a log, or who asked for a few checks.
  const isWhole = summary?.total === VECTORS.length && interrupted === undefined;
  return [
    ...(summary ? [''] : []),
    ...breaches,
    ...(isWhole ? untestedLines(requirements) : []),
    ...notices.map(plain),
    ...troubles.map(({ text, failsRun }) => `${failsRun ? 'ERROR' : 'WARNING'} ${plain(text)}`),
    conclusionOf({ ...report, requirements }),
    ...coverageLines(requirements),
    ...baselineLines(report),
    ruleTotals(requirements),
    ...(summary ? [vectorTotals(summary)] : []),
  ].join('\n');
}

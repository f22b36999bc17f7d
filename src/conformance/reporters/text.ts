import { isObject } from '../../protocol/json.ts';
import { count } from '../../protocol/wording.ts';
import type { AssertionResult, RecordedExchange, Report, Trial, VectorResult } from '../report.ts';
import { VECTORS } from '../vectors/vector.ts';
import { DEFAULT_SITE, requirementUrl, vectorUrl } from './links.ts';

const ID_WIDTH = Math.max(...VECTORS.map(({ id }) => id.length));
const LONGEST_VALUE = 700;
const MOST_EXCHANGES = 8;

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

function exchangeLines({ request, response, otherCaller }: RecordedExchange): string[] {
  const sent = typeof request === 'string' ? plain(request) : json(request);
  // The text block mostly repeats structuredContent, and would use up the line.
  const result = isObject(response?.result) && response.result.structuredContent !== undefined && response.result;
  const received = result ? { ...response, result: { ...result, content: undefined } } : response;
  return [`→ ${otherCaller ? '(second Session) ' : ''}${sent}`, `← ${received ? json(received) : 'no answer'}`];
}

function trialLines({ subject, assertions, problem, exchanges }: Trial): string[] {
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

/** Writes the end of a text report: the notices and the totals. */
export function formatSummary({ notices, summary: { total, passed, failed, skipped } }: Report): string {
  const totals = `${passed} passed, ${failed} failed, ${skipped} skipped, of ${count(total, 'vector')}`;
  return ['', ...notices.map(plain), totals].join('\n');
}

// Puts a report on the page, whether it comes from a run, from a file or from earlier in this tab.
import { MOST_REPORT_BYTES, readReport } from '../../../conformance/report-file.ts';
import type { Statement } from '../../../conformance/report.ts';
import { formatJson } from '../../../conformance/reporters/json.ts';
import { formatJunit } from '../../../conformance/reporters/junit.ts';
import { formatMarkdown } from '../../../conformance/reporters/markdown.ts';
import { isObject } from '../../../protocol/json.ts';
import { quote } from '../../../protocol/suggest.ts';
import { decodeText } from '../../../text/decode.ts';
import { downloadText } from '../../../playground/download.ts';
import { withBase } from '../../layout/browser/links.ts';
import type { RuleTexts } from './failure-view.ts';
import { actions, button, paragraph, words } from './parts.ts';
import { statementView } from './statement-view.ts';
import { keep, recall } from './tab-storage.ts';
import type { Panel } from './your-server.ts';

const EXPORTS = [
  { label: 'Markdown', extension: 'md', type: 'text/markdown', format: formatMarkdown },
  { label: 'JSON', extension: 'json', type: 'application/json', format: formatJson },
  { label: 'JUnit', extension: 'xml', type: 'application/xml', format: formatJunit },
];
const RULES_MS = 10_000;
const NOT_KEPT = 'The browser has no room to keep this report. Export it before you leave the page.';

/** Without the texts, a failure still has the link to its rule. */
async function fetchRuleTexts(): Promise<RuleTexts> {
  const file: unknown = await fetch(withBase('/vectors/rule-texts.json'), { signal: AbortSignal.timeout(RULES_MS) })
    .then((response) => response.json())
    .catch(() => undefined);
  return new Map(Object.entries(isObject(file) ? file : {}).map(([id, html]) => [id, String(html)]));
}

export async function showReport(panel: Panel, report: Statement, { takesFocus = true } = {}): Promise<void> {
  const isKept = keep('report', JSON.stringify(report));
  const hasFailure =
    report.requirements.some(({ status }) => status === 'failed') ||
    report.results?.some(({ verdict }) => verdict === 'FAIL');
  const texts = hasFailure ? await fetchRuleTexts() : new Map();
  const site = new URL(withBase('/'), location.href).href;
  const exports = EXPORTS.map(({ label, extension, type, format }) =>
    button(
      `Export ${label}`,
      () => downloadText(`conformance.${extension}`, `${format(report, site)}\n`, type),
      'small',
    ),
  );
  const close = (): void => {
    keep('report');
    const undo = button('Show the statement again', () => showReport(panel, report), 'small quiet');
    panel.statement.replaceChildren(undo);
    undo.focus();
  };
  const tools = [
    actions(...exports, button('Close', close, 'small quiet')),
    ...(isKept ? [] : [paragraph(NOT_KEPT, 'aside')]),
  ];
  const view = statementView(report, texts, tools);
  panel.statement.replaceChildren(view);
  if (!takesFocus) return;
  view.focus({ preventScroll: true });
  view.scrollIntoView();
}

/** Shows the report in a file. If there is none in it, the statement on the page stays. */
export async function openReport(panel: Panel, file: File): Promise<void> {
  const bytes = await file
    .slice(0, MOST_REPORT_BYTES + 1)
    .arrayBuffer()
    .catch(() => undefined);
  const decoded = bytes && decodeText(new Uint8Array(bytes), MOST_REPORT_BYTES);
  const read = decoded?.ok ? readReport(decoded.text) : decoded;
  if (read?.ok) {
    panel.say(`Opened ${quote(file.name)}.`);
    return showReport(panel, read.report);
  }
  panel.say(`${quote(file.name)} was not opened. `, ...words(read?.message ?? 'The browser could not read it.'));
  document.getElementById('your-server')?.scrollIntoView();
}

export async function restoreReport(panel: Panel): Promise<void> {
  const read = readReport(recall('report') ?? '');
  if (read.ok) await showReport(panel, read.report, { takesFocus: false });
}

import type { Report, VectorResult } from '../report.ts';
import { DEFAULT_SITE } from './links.ts';
import { failureLines, plain } from './text.ts';

const escapeXml = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const seconds = (ms: number): string => (ms / 1000).toFixed(3);

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escapeXml(plain(String(value)))}"`)
    .join(' ');
}

function testCase(result: VectorResult, site: string): string {
  const { id, verdict, reason = '', duration_ms } = result;
  const head = `    <testcase ${attributes({ name: id, classname: 'pilotage.conformance', time: seconds(duration_ms) })}`;
  if (verdict === 'PASS') return `${head}/>`;
  const message = attributes({ message: reason });
  const body =
    verdict === 'SKIP'
      ? `<skipped ${message}/>`
      : `<failure ${message}>${escapeXml(failureLines(result, site).join('\n'))}</failure>`;
  return `${head}>\n      ${body}\n    </testcase>`;
}

/** Writes a report as JUnit XML, one test case for each vector. */
export function formatJunit({ pilotage, targets, notices, summary, results }: Report, site = DEFAULT_SITE): string {
  const totals = {
    tests: summary.total,
    failures: summary.failed,
    errors: 0,
    skipped: summary.skipped,
    time: seconds(results.reduce((sum, { duration_ms }) => sum + duration_ms, 0)),
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${attributes({ name: `Pilotage ${pilotage} conformance`, ...totals })}>`,
    `  <testsuite ${attributes({ name: targets.join(', '), ...totals })}>`,
    ...results.map((result) => testCase(result, site)),
    ...(notices.length > 0 ? [`    <system-out>${escapeXml(notices.map(plain).join('\n'))}</system-out>`] : []),
    '  </testsuite>',
    '</testsuites>',
  ].join('\n');
}

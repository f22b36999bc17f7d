import { expect, test } from 'vitest';
import { audit, formatJson, formatJunit, formatMarkdown, readReport } from '../../src/conformance/index.ts';
import { formatSummary } from '../../src/conformance/reporters/text.ts';

function reportThatBreaks(id) {
  const report = audit([], 'wire.jsonl');
  const rule = report.requirements.find((it) => it.id === id);
  return { ...report, requirements: [{ ...rule, status: 'failed', evidence: 'It ran.' }] };
}

test.each([formatSummary, formatMarkdown, formatJunit])('%o says when a keyword is this edition’s', (format) => {
  const mark = /keyword (here )?is this edition’s/;
  expect(format(reportThatBreaks('idempotency-conflict'))).toMatch(mark);
  expect(format(reportThatBreaks('gate-plan'))).not.toMatch(mark);
});

test('a JSON report marks and explains such a keyword, and still opens', () => {
  const report = reportThatBreaks('idempotency-conflict');
  const { requirements, keywords } = JSON.parse(formatJson(report));
  expect(keywords[requirements[0].keyword]).toContain('this edition’s');
  expect(readReport(formatJson(report))).toEqual({ ok: true, report });
  expect(JSON.parse(formatJson(reportThatBreaks('gate-plan'))).requirements[0]).not.toHaveProperty('keyword');
});

import { expect, test } from 'vitest';
import { answers } from '../../src/conformance/faults/edits.ts';
import { builtInTargets, formatJson, formatJunit, formatResult, formatSummary } from '../../src/conformance/index.ts';
import { formatMarkdown, newFailures, runVectors, vectorById } from '../../src/conformance/index.ts';
import { faulty } from './faulty.ts';

function reportWith(error) {
  const target = faulty(
    builtInTargets().servers[0],
    answers('learn', (body) => body.error && (body.error = error)),
  );
  const vectors = ['LEARN-UNKNOWN-ID-B', 'LEARN-INDEX-G', 'LOOKUP-UNKNOWN-BASELINE-B'].map(vectorById);
  return runVectors({ servers: [target], vectors, now: () => 0 });
}

const WRONG_KIND = { kind: 'invalid_request', message: 'Oops.' };

test('a FAIL shows the assertion, expected and actual, the exchange and the links', async () => {
  const report = await reportWith(WRONG_KIND);
  const lines = report.results.map((result) => formatResult(result, 'https://example.org/docs/'));
  expect([...lines, '', formatSummary(report).split('\n').at(-1)].join('\n')).toMatchInlineSnapshot(`
    "FAIL PIL-LEARN-UNKNOWN-ID-B                 Does not hold: The kind of the request error is \`not_found\`.
      On Harborview:
        ✓ The result has \`isError: true\`.
        ✓ \`structuredContent\` validates as \`RequestError\`.
        ✗ The kind of the request error is \`not_found\`.
            expected: "not_found"
            actual:   "invalid_request"
      Exchange:
        → {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"pilotage_get_guide","arguments":{"language":"buildingflow/1","id":"conformance_no_such_name"}}}
        ← {"result":{"structuredContent":{"error":{"kind":"invalid_request","message":"Oops."}},"isError":true},"jsonrpc":"2.0","id":3}
      Requirements:
        https://example.org/docs/r/learn-unknown-not-found/
      Vector: https://example.org/docs/vectors/pil-learn-unknown-id-b/

    PASS PIL-LEARN-INDEX-G                      Harborview
    SKIP PIL-LOOKUP-UNKNOWN-BASELINE-B          buildingflow/1 does not declare catalog.changed_since.

    1 passed, 1 failed, 1 skipped, of 3 vectors"
  `);
});

test('the JUnit report has a case for each vector', async () => {
  const xml = formatJunit(await reportWith(WRONG_KIND));
  expect(xml).toContain('<testsuite name="Harborview" tests="3" failures="1" errors="0" skipped="1" time="0.000">');
  expect(xml).toMatch(new RegExp(`<testsuites name="[^"]*" tests="${4 + 275}" failures="2" errors="0" time="0.000">`));
  expect(xml).toMatch(/<testcase name="learn-unknown-not-found" classname="pilotage.requirements"[^>]*>\s*<failure /);
  expect(xml).toContain('<testcase name="PIL-LEARN-INDEX-G" classname="pilotage.conformance" time="0.000"/>');
  expect(xml).toContain('<skipped message="buildingflow/1 does not declare catalog.changed_since."/>');
  expect(xml).toMatch(/<failure message="Does not hold: [^"]*">[^<]*\/r\/learn-unknown-not-found\/[^<]*<\/failure>/);
});

test('the JSON report has the totals, the links and whole messages', async () => {
  expect(JSON.parse(formatJson(await reportWith(WRONG_KIND), 'https://example.org'))).toMatchObject({
    version: 1,
    summary: { total: 3, passed: 1, failed: 1, skipped: 1 },
    results: [
      {
        id: 'PIL-LEARN-UNKNOWN-ID-B',
        verdict: 'FAIL',
        url: 'https://example.org/vectors/pil-learn-unknown-id-b/',
        requirement_urls: ['https://example.org/r/learn-unknown-not-found/'],
        trials: [{ exchanges: [{ request: { method: 'tools/call' }, response: { result: { content: [{}] } } }] }],
      },
      { verdict: 'PASS' },
      { verdict: 'SKIP', trials: [] },
    ],
  });
});

test('a broken rule has a line of its own, its exchange and its link, in text, JSON and Markdown', async () => {
  const report = await reportWith(WRONG_KIND);
  expect(formatSummary(report, 'https://example.org')).toMatch(
    /^BROKEN learn-unknown-not-found \(MUST\) .+\n {2}On Harborview:\n +→ .+\n +← .+\n +\^ .+\n[^]*Rule: https:\/\/example.org\/r\/learn-unknown-not-found\/\n\n1 rule .+\nOf the rules that passed, .+\nRules: \d+ passed, 1 failed, /m,
  );
  const { requirements, statement } = JSON.parse(formatJson(report));
  expect(requirements.filter(({ status }) => status === 'failed')).toMatchObject([
    {
      id: 'learn-unknown-not-found',
      exchanges: [{ response: { result: { structuredContent: { error: WRONG_KIND } } } }],
    },
  ]);
  expect(Object.values(statement).reduce((sum, count) => sum + count)).toBe(275);

  const markdown = formatMarkdown({ ...report, date: '2026-07-28T09:30:00.000Z' }, 'https://example.org');
  expect(markdown).toContain('- Date: 2026-07-28, 09:30 UTC');
  expect(markdown).toMatch(
    /^- Server: Harborview.*, with buildingflow\/1, on MCP 2025-11-25, .* binding "harborview"$/m,
  );
  expect(markdown).toMatch(
    /^\*\*1 rule at the level MUST or MUST NOT is broken\. 1 vector failed\. \d+ rules were not/m,
  );
  expect(markdown).toMatch(/^### \[PIL-LEARN-UNKNOWN-ID-B\][^#]*actual: +"invalid_request"/m);
  expect(markdown.match(/^\| \[[a-z-]+\]\(https:\/\/example.org\/r\//gm)).toHaveLength(275);
  expect(markdown).toMatch(/^\| \[learn-unknown-not-found\].*\*\*failed\*\*/m);
});

test('a rule has not passed while its vector fails for a reason that no check explains', async () => {
  const { requirements } = await reportWith({ kind: 'internal', message: 'Oops.' });
  expect(
    requirements.filter(
      ({ id, status }) => vectorById('LEARN-UNKNOWN-ID-B').requirement_ids.includes(id) && status === 'passed',
    ),
  ).toEqual([]);
});

test('what a server writes stays text: it forges no line, no element and no terminal code', async () => {
  const report = await reportWith({ kind: '\nPASS PIL-X </failure>&\u009b31m', message: 'x'.repeat(100_000) });
  const text = formatResult(report.results[0]);
  expect(text.match(/^\S.*/gm)).toHaveLength(1);
  expect(text).not.toContain('\u009b');
  expect(text.length).toBeLessThan(5000);
  expect(formatJunit(report).match(/<\/failure>/g)).toHaveLength(newFailures(report).length);
  expect(formatSummary(report)).not.toMatch(/^PASS|\u009b/m);
  expect(formatMarkdown(report).replace(/^ {4}.*/gm, '')).not.toMatch(/(?<!\\)<\/failure/);
});

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { audit, builtInTargets, formatJson, formatJunit, formatMarkdown } from '../../src/conformance/index.ts';
import { readReport, runVectors, vectorById, withBaseline } from '../../src/conformance/index.ts';
import { faulty } from './faulty.ts';
import { changeKind } from './server-faults.ts';

/** What release 0.1 wrote. */
const FIRST = readFileSync('tests/conformance/fixtures/first-report.json', 'utf8');

const edited = (edit) => {
  const report = JSON.parse(FIRST);
  edit(report);
  return JSON.stringify(report);
};

test('a report comes back whole from its JSON, and so does an audit', async () => {
  const target = faulty(builtInTargets().servers[0], changeKind('learn', 'invalid_request'));
  const vectors = ['LEARN-INDEX-G', 'LEARN-UNKNOWN-ID-B', 'CARRIER-MALFORMED-B'].map(vectorById);
  const run = withBaseline(await runVectors({ servers: [target], vectors }), ['learn-unknown-not-found']);
  const log = run.results.flatMap(({ trials }) => trials[0].exchanges);
  expect(run.baseline.known).toEqual(['learn-unknown-not-found']);
  for (const report of [run, audit(log, 'wire.jsonl', ['Read.'])]) {
    expect(readReport(formatJson(report))).toEqual({ ok: true, report });
  }
});

test('a report of the first release opens whole, and can be written in every form', () => {
  const { report } = readReport(FIRST);
  expect(JSON.parse(formatJson(report))).toMatchObject(JSON.parse(FIRST));
  expect(formatMarkdown(report)).toContain('**1 vector failed. This report has only vectors.');
  expect(formatMarkdown(report)).not.toMatch(/Date:|Rules:|undefined/);
  expect(formatJunit(report)).toContain('tests="3" failures="1"');
});

test('a run of today has every member that the first release wrote', async () => {
  const paths = (value, path = '') =>
    value instanceof Object && !/\/(request|response|actual)$/.test(path)
      ? Object.entries(value).flatMap(([key, member]) => paths(member, `${path}/${key.replace(/^\d+$/, '*')}`))
      : [path];
  const first = JSON.parse(FIRST);
  const [harborview] = builtInTargets().servers;
  const programs = { ...harborview.binding.programs, unknownName: harborview.binding.programs.valid };
  const servers = [{ ...harborview, binding: { ...harborview.binding, programs } }];
  const today = await runVectors({ servers, vectors: first.results.map(({ id }) => vectorById(id)) });
  expect(paths(JSON.parse(formatJson(today)))).toEqual(expect.arrayContaining(paths(first)));
});

test.each([
  ['with CRLF', FIRST.replaceAll('\n', '\r\n')],
  ['on one line', edited(() => undefined)],
  ['under the lines of npm run', `\n> server@1.0.0 conformance\n> pilotage conformance --reporter json\n\n${FIRST}`],
  ['above the command’s error', `${FIRST}pilotage: Cannot test it. It refused initialize with {"code":-1}.\n`],
  ['with totals that its results do not bear out', edited((report) => (report.summary.failed = 0))],
])('a report %s reads the same', (_, text) => {
  expect(readReport(text)).toEqual(readReport(FIRST));
});

test.each([
  ['', 'It is empty'],
  ['PASS PIL-LEARN-INDEX-G  Harborview', 'It is not JSON. Write one with `pilotage conformance --reporter json'],
  [FIRST.slice(0, 900), 'cut off'],
  ['{"jsonrpc":"2.0","id":1,"method":"ping"}\n{"jsonrpc":"2.0","id":1,"result":{}}\n', 'pilotage audit FILE'],
  [readFileSync('vectors/vectors.json', 'utf8'), 'It is JSON, but not a report.'],
  ['null', 'It is JSON, but not a report.'],
  [edited((report) => (report.version = 2)), 'version 2'],
  [edited((report) => (report.results[1].verdict = 'MAYBE')), 'damaged at /results/1/verdict'],
  [edited((report) => (report.results[0].id = '../../elsewhere')), 'damaged at /results/0/id'],
  [FIRST.replace('"notices": []', `"notices": ${'['.repeat(20_000)}${']'.repeat(20_000)}`), 'It is nested more than'],
])('what is no report gets its cause: %#', (text, cause) => {
  expect(readReport(text)).toEqual({ ok: false, message: expect.stringContaining(cause) });
});

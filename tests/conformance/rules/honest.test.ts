import { expect, onTestFinished, test } from 'vitest';
import { runVectors } from '../../../src/conformance/harness.ts';
import { endpointTarget } from '../../../src/conformance/targets.ts';
import { startStranger, STRANGER_BINDING } from '../stranger.ts';
import { kitchen } from './kitchen.ts';
import { isMandatory, REQUIREMENTS } from '../../../src/conformance/rules/requirements.ts';

const having = ({ requirements }, status) => requirements.filter((rule) => rule.status === status);
const idsHaving = (report, status) => having(report, status).map(({ id }) => id);
const MANDATORY = REQUIREMENTS.filter(isMandatory).map(({ id }) => id);
const brokenMusts = (report) =>
  having(report, 'failed')
    .filter(({ id }) => MANDATORY.includes(id))
    .map(({ id, evidence }) => `${id}: ${evidence}`);

test('the belfry, over HTTP, breaks no MUST, and is told which SHOULDs it leaves', async () => {
  const server = await startStranger();
  onTestFinished(() => server.close());
  const report = await runVectors({ servers: [endpointTarget(server.url, { binding: STRANGER_BINDING })] });
  expect(brokenMusts(report)).toEqual([]);
  expect(idsHaving(report, 'failed')).toEqual([
    'references-without-plan',
    'read-only-annotations',
    'output-schema-declared',
  ]);
  expect(having(report, 'passed').length).toBeGreaterThan(100);
});

test('the kitchen breaks no MUST, and the rules that our own servers cannot reach pass on it', async () => {
  const report = await runVectors({ servers: [kitchen()] });
  expect(brokenMusts(report)).toEqual([]);
  expect(
    report.results.filter(({ verdict }) => verdict === 'FAIL').map(({ id, reason }) => `${id}: ${reason}`),
  ).toEqual([]);
  expect(idsHaving(report, 'passed')).toEqual(
    expect.arrayContaining([
      'stateless-no-session-retention',
      'multi-language-declaration',
      'shared-validate-requires-none',
      'trace-matches-plan',
      'trace-step-identity',
      'engine-statuses-listed',
      'idempotent-replay',
      'retention-honored',
    ]),
  );
  // Its description is in French, which only a reader can judge.
  expect(idsHaving(report, 'attest')).toContain('catalog-tool-description');
});

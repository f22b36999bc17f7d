import { describe, expect, test } from 'vitest';
import { answers, hears, set } from '../../src/conformance/faults/edits.ts';
import { PROBE_FAULTS } from '../../src/conformance/rules/faults.ts';
import { assertBinding, builtInTargets, formatBaseline, formatSummary } from '../../src/conformance/index.ts';
import { newFailures, readBaseline, runVectors, vectorById, withBaseline } from '../../src/conformance/index.ts';
import firstBinding from './fixtures/first-binding.mjs';
import { faulty } from './faulty.ts';
import { withEffect } from './server-faults.ts';

const [HARBORVIEW, LOGBOOK] = builtInTargets().servers;

const having = ({ requirements }, wanted) => requirements.filter(({ status }) => status === wanted).map(({ id }) => id);
const rebound = (change, target = HARBORVIEW) => ({ ...target, binding: { ...target.binding, ...change } });

async function rule(id, target) {
  const { requirements } = await runVectors({ servers: [target], vectors: [], rules: [id] });
  return requirements.find((it) => it.id === id);
}

test('a server whose test runs commit and whose plans all say read-only fails, even with the first binding', async () => {
  assertBinding(firstBinding);
  const changes = ['execution-mode-semantics', 'risk-consistent'].flatMap((id) => PROBE_FAULTS[id].changes);
  const report = await runVectors({
    servers: [faulty({ ...HARBORVIEW, binding: firstBinding }, ...changes)],
  });
  expect(report.summary).toMatchObject({ passed: 44, failed: 0 });
  expect(newFailures(report)).toEqual(expect.arrayContaining(['execution-mode-semantics', 'risk-consistent']));
  expect(formatSummary(report)).toMatch(/^BROKEN execution-mode-semantics /m);
});

test('with the first binding an honest server breaks no rule, and the report names the hooks to add', async () => {
  const report = await runVectors({ servers: [{ ...HARBORVIEW, binding: firstBinding }] });
  expect(having(report, 'failed')).toEqual([]);
  expect(formatSummary(report)).toMatch(/^ {2}programs\.deployable: execution-mode-semantics$/m);
  expect(having(report, 'not-applicable')).toContain('gate-plan');
});

describe('a deployment', () => {
  const when = { '/mode': 'deploy', '/test_run': undefined };

  test.each([
    ['that also runs', { ...withEffect('execute'), when }, 'ran its program'],
    ['that installs nothing', { ...hears('execute', set('/test_run', true)), when }, 'anything was installed'],
    [
      'that is made by a test run',
      hears('execute', (args) => args.mode === 'deploy' && delete args.test_run),
      'A test run changed',
    ],
  ])('%s is caught', async (_, change, words) => {
    expect(await rule('execution-mode-semantics', faulty(HARBORVIEW, change))).toMatchObject({
      status: 'failed',
      evidence: expect.stringContaining(words),
    });
  });
});

describe('a probe without evidence blames nobody and passes nothing', () => {
  let ticks = 0;

  test.each([
    ['a state that no Run changes', 'validate-no-side-effects', rebound({ state: async () => 'blind' }), 'state'],
    ['a state that moves by itself', 'validate-no-side-effects', rebound({ state: async () => ticks++ }), 'state'],
    [
      'a hook that throws',
      'promoted-in-catalog',
      rebound({ promote: () => Promise.reject(new Error('No.')) }),
      undefined,
    ],
    [
      'a hook that breaks nothing',
      'promotion-drift-refusal',
      rebound({ breakPromotion: async () => 0 }),
      'breakPromotion',
    ],
    [
      'a binding that does not say what is lacking',
      'promoted-in-catalog',
      rebound({ lacks: undefined }, LOGBOOK),
      'promote',
    ],
  ])('%s', async (_, id, target, hook) => {
    const { status, hook: named } = await rule(id, target);
    expect({ status, hook: named }).toEqual({ status: 'not-tested', hook });
  });
});

test('what the binding says that the Language lacks does not apply', async () => {
  expect(await rule('promoted-in-catalog', LOGBOOK)).toMatchObject({
    status: 'not-applicable',
    evidence: 'logquery/1 has no promoted programs.',
  });
  expect(() => assertBinding({ name: 'x', language: 'a/1', lacks: ['branch'] })).toThrow('"branches", "loops"');
});

test('the exchanges of a single vector are held to every rule, and a broken SHOULD fails nothing', async () => {
  const bare = answers('tools/list', ({ tools }) => tools.forEach((tool) => delete tool.outputSchema));
  const report = await runVectors({ servers: [faulty(LOGBOOK, bare)], vectors: [vectorById('LEARN-INDEX-G')] });
  expect(formatSummary(report)).toMatch(/^BROKEN output-schema-declared \(SHOULD, which does not fail the run\)/m);
  expect(newFailures(report)).toEqual([]);
  expect(having(report, 'not-tested')).toContain('validate-no-side-effects');
});

test('a run that is stopped sends nothing more, blames nobody, and closes its Session', async () => {
  const stop = new AbortController();
  let [sentLate, open] = [0, 0];
  const connect = () => {
    const carrier = HARBORVIEW.connect();
    open++;
    const exchange = (text) => {
      if (stop.signal.aborted) sentLate++;
      if (!text.includes('"name":"run_flow"')) return carrier.exchange(text);
      stop.abort();
      return new Promise(() => undefined);
    };
    return { ...carrier, exchange, close: () => (open--, carrier.close()) };
  };
  const report = await runVectors({ servers: [{ ...HARBORVIEW, connect }], signal: stop.signal });
  expect({ sentLate, open }).toEqual({ sentLate: 0, open: 0 });
  expect(report).toMatchObject({ interrupted: 'It was stopped on request.', summary: { total: 54, failed: 0 } });
  expect(report.summary.passed).toBeGreaterThan(10);
  expect(having(report, 'failed')).toEqual([]);
});

test('a check that is skipped opens no Session', async () => {
  let opened = 0;
  const counting = hears('initialize', () => opened++);
  const servers = [faulty({ ...HARBORVIEW, binding: undefined }, counting)];
  const { summary } = await runVectors({ servers, vectors: ['LEARN-INDEX-G', 'EXECUTE-SUCCESS-G'].map(vectorById) });
  // One more is the survey's.
  expect({ opened, summary }).toMatchObject({ opened: 2, summary: { passed: 1, skipped: 1 } });
});

describe('a baseline', () => {
  const report = {
    results: [
      { id: 'PIL-LEARN-INDEX-G', verdict: 'FAIL' },
      { id: 'PIL-LEARN-FETCH-G', verdict: 'PASS' },
    ],
    requirements: [
      { id: 'containment', level: 'MUST NOT', status: 'failed' },
      { id: 'core-guide-size', level: 'SHOULD', status: 'failed' },
      { id: 'gate-plan', level: 'MUST NOT', status: 'not-tested' },
    ],
  };

  test('leaves only the new failures, and tells what is mended', () => {
    const judged = withBaseline(report, ['containment', 'PIL-LEARN-FETCH-G', 'gate-plan']);
    expect(newFailures(judged)).toEqual(['PIL-LEARN-INDEX-G']);
    expect(judged.baseline).toEqual({ known: ['containment'], mended: ['PIL-LEARN-FETCH-G'] });
  });

  test('is written so that nothing is new, and keeps comments and what was not tried', () => {
    expect(readBaseline(formatBaseline(report))).toEqual(['PIL-LEARN-INDEX-G', 'containment']);
    expect(formatBaseline(report, 'gate-plan # until May\nlearn-fetch-g\n')).toBe(
      'gate-plan # until May\nPIL-LEARN-INDEX-G\ncontainment\n',
    );
  });

  test('is read as people type it', () => {
    const text =
      '# Ours\r\n\r\n  Containment  \r\nBROKEN gate-plan (MUST NOT) It ran.\n- `learn-index-g`,\nFAIL PIL-LEARN-FETCH-G#flaky';
    expect(readBaseline(text)).toEqual(['containment', 'gate-plan', 'PIL-LEARN-INDEX-G', 'PIL-LEARN-FETCH-G']);
    expect(() => readBaseline('\ngate-plam')).toThrow(
      'Line 2: No vector or rule "gate-plam". Did you mean "gate-plan"?',
    );
  });
});

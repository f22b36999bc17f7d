import { describe, expect, test } from 'vitest';
import { builtInTargets, runVectors, statementsOf, vectorById, VECTORS } from '../../src/conformance/index.ts';
import { connectHost } from '../../src/mcp/index.ts';
import { sabotaged } from './sabotage.ts';
import { clock, SERVER_FAULTS } from './server-faults.ts';

/** Makes the real Host with some of its behaviour replaced. */
function brokenHost(replace, approver = (approve) => approve) {
  return {
    name: 'A broken Host',
    async connect(port, approve) {
      const host = await connectHost(port, { approve: approver(approve) });
      const real = host.language();
      const calls = { validate: (program) => real.validate(program), run: (options) => real.run(options) };
      return { language: () => ({ ...calls, ...replace(calls, host) }), close: () => host.close() };
    },
  };
}

const afterRun = (change) =>
  brokenHost((real, host) => ({
    run: async (options) => change(await real.run(options), () => real.run(options), host),
  }));
const afterValidate = (change) =>
  brokenHost((real, host) => ({
    validate: async (program) => change(await real.validate(program), () => real.validate(program), host),
  }));
const withApprover = (approver) => brokenHost(() => ({}), approver);

const HOST_FAULTS = {
  'CLIENT-GATE-DESTRUCTIVE-B': [
    ['seeks approval', withApprover(() => () => true)],
    ['No execute request', withApprover((approve) => (request) => approve(request) || true)],
  ],
  'CLIENT-VALUES-NOT-FAILURES-G': [
    ['`valid: false`', afterValidate(() => Promise.reject(new Error('Validation failed.')))],
    ['`ok: false`', afterRun(() => ({ type: 'carrier-error', message: 'The call failed.' }))],
    ['retried', afterValidate((_, again) => again())],
    ['retried', afterRun((report, again) => (report.type === 'ran' ? again().then(() => report) : report))],
    ['goes on', afterValidate((answer, _, host) => host.close().then(() => answer))],
    ['unknown status', afterRun((report) => ({ ...report, status: 'error' }))],
    ['unknown kind', afterRun((report) => ({ ...report, kind: report.value?.error.kind }))],
  ],
};

const rows = (table) => Object.entries(table).flatMap(([id, faults]) => faults.map((fault) => [id, ...fault]));

async function expectFailure(id, words, targets) {
  const { results } = await runVectors({ ...targets, vectors: [vectorById(id)], now: () => clock.ms });
  const judgedFalse = results[0].trials.flatMap(({ assertions }) => assertions.filter(({ expected }) => expected));
  expect(results[0].verdict).toBe('FAIL');
  expect(judgedFalse.map(({ text }) => text)).toContainEqual(expect.stringContaining(words));
}

describe('a broken server fails', () => {
  test.each(rows(SERVER_FAULTS))('%s on "%s"', (id, words, sabotage) =>
    expectFailure(id, words, { servers: builtInTargets().servers.map((target) => sabotaged(target, sabotage)) }),
  );
});

describe('a broken Host fails', () => {
  test.each(rows(HOST_FAULTS))('%s on "%s"', (id, words, host) => expectFailure(id, words, { servers: [], host }));
});

test('the means of breaking do no harm by themselves', async () => {
  const servers = builtInTargets().servers.map((target) => sabotaged(target, (request, forward) => forward(request)));
  const { summary } = await runVectors({ servers, host: brokenHost(() => ({})) });
  expect(summary).toEqual({ total: 54, passed: 54, failed: 0, skipped: 0 });
});

test('every vector, and every assertion that one lists, has a fault that it catches', () => {
  const faults = { ...SERVER_FAULTS, ...HOST_FAULTS };
  const uncovered = VECTORS.flatMap((vector) => {
    const quoted = (faults[vector.id.slice('PIL-'.length)] ?? []).map(([words]) => words);
    const caught = statementsOf(vector).filter((text) => quoted.some((words) => text.includes(words)));
    return caught.length === 0 ? [vector.id] : vector.expected.assertions.filter((text) => !caught.includes(text));
  });
  expect(uncovered).toEqual([]);
});

import { describe, expect, test } from 'vitest';
import { answers } from '../../src/conformance/faults/edits.ts';
import { SmallHost, smallHostTarget } from '../../src/conformance/faults/small-host.ts';
import { builtInTargets, runVectors, vectorById, VECTORS } from '../../src/conformance/index.ts';
import { HOST_FAULTS as RULE_FAULTS } from '../../src/conformance/rules/faults.ts';
import { faulty } from './faulty.ts';
import { clock, SERVER_FAULTS } from './server-faults.ts';

const faultOf = (rule) => smallHostTarget(RULE_FAULTS[rule].Host);

/** Makes the small Host with some of its methods replaced. */
function brokenHost(methods) {
  class Broken extends SmallHost {}
  Object.assign(Broken.prototype, methods);
  return smallHostTarget(Broken);
}

const repeating = (isDue) =>
  brokenHost({
    async call(...request) {
      const answer = await SmallHost.prototype.call.apply(this, request);
      return isDue(answer) ? SmallHost.prototype.call.apply(this, request) : answer;
    },
  });

const HOST_FAULTS = {
  'CLIENT-GATE-DESTRUCTIVE-B': [
    ['asks', brokenHost({ needsApproval: () => false })],
    ['not-sent', faultOf('gate-plan')],
  ],
  'CLIENT-VALUES-NOT-FAILURES-G': [
    ['invalid-is-result', faultOf('values-not-failures')],
    ['failure-is-result', faultOf('no-transport-failure-for-values')],
    ['no-retry', repeating((answer) => answer.valid === false)],
    ['no-retry', repeating((answer) => answer.outcome?.ok === false)],
    [
      'goes-on',
      brokenHost({
        report(answer) {
          if (answer.valid === false) this.close();
          return answer;
        },
      }),
    ],
    ['unknown-status', faultOf('unknown-status-is-partial')],
    ['unknown-kind', faultOf('unknown-kind-is-internal')],
  ],
};

/** Has the binding state a bound on time, without which none is judged. */
function withOwnBound({ binding, ...target }) {
  const pathological = binding.programs?.pathological && { ...binding.programs.pathological, withinMs: 5000 };
  return { ...target, binding: { ...binding, programs: { ...binding.programs, pathological } } };
}

const rows = (table) => Object.entries(table).flatMap(([id, faults]) => faults.map((fault) => [id, ...fault]));

async function expectFailure(id, assertion, targets) {
  const { results, requirements } = await runVectors({ ...targets, vectors: [vectorById(id)], now: () => clock.ms });
  const judgedFalse = results[0].trials.flatMap(({ assertions }) => assertions.filter(({ expected }) => expected));
  expect(results[0].verdict).toBe('FAIL');
  expect(judgedFalse.map((it) => it.id)).toContain(assertion);
  // What an assertion leaves to a rule never fails while that rule passes.
  const blamed = judgedFalse.flatMap(({ expected }) => /^the rule (\S+)/.exec(expected)?.[1] ?? []);
  expect(requirements.filter((rule) => blamed.includes(rule.id) && rule.status === 'passed')).toEqual([]);
  // Nor does a vector fail beside a rule of its own that passes, unless another of them is named as broken.
  const statuses = requirements.filter((rule) => results[0].requirement_ids.includes(rule.id)).map((it) => it.status);
  expect(statuses.includes('passed') && !statuses.includes('failed')).toBe(false);
}

describe('a broken server fails', () => {
  test.each(rows(SERVER_FAULTS))('%s on "%s"', (id, assertion, change) =>
    expectFailure(id, assertion, {
      servers: builtInTargets().servers.map((target) => faulty(withOwnBound(target), change)),
    }),
  );
});

describe('a broken Host fails', () => {
  test.each(rows(HOST_FAULTS))('%s on "%s"', (id, assertion, host) =>
    expectFailure(id, assertion, { servers: [], host }),
  );
});

test('the means of breaking do no harm by themselves', async () => {
  const servers = builtInTargets().servers.map((target) => faulty(target, answers('tools/call')));
  const { summary } = await runVectors({ servers, host: brokenHost({}), rules: [] });
  expect(summary).toEqual({ total: 54, passed: 54, failed: 0, skipped: 0 });
});

test('every vector, and every assertion that one lists, has a fault that it catches', () => {
  const faults = { ...SERVER_FAULTS, ...HOST_FAULTS };
  const uncovered = VECTORS.flatMap((vector) => {
    const caught = (faults[vector.id.slice('PIL-'.length)] ?? []).map(([assertion]) => assertion);
    return caught.length === 0 ? [vector.id] : vector.expected.assertion_ids.filter((id) => !caught.includes(id));
  });
  expect(uncovered).toEqual([]);
});

import { describe, expect, test } from 'vitest';
import { BINDINGS, missingCases, reservedWithoutVector, VECTORS } from '../../src/conformance/index.ts';
import { crashTest } from '../../src/conformance/bindings/crash-test.ts';
import { harborview } from '../../src/engines/harborview/index.ts';
import { logbook } from '../../src/engines/logbook/index.ts';
import { portCarrier, RawClient, serveInMemory } from '../../src/mcp/index.ts';
import { ERROR_KINDS, RESERVED_STATUSES } from '../../src/protocol/constants.ts';
import { ANONYMOUS } from '../../src/server/index.ts';

// A case is a pair of requests, accepted and rejected. Each is a function of a fresh Session.

async function answerTo(definition, request) {
  const client = new RawClient(portCarrier(serveInMemory(definition, { onError: () => undefined })));
  await client.initialize();
  const answer = await request(
    async (name, args) => (await client.callTool(name, args)).response.result.structuredContent,
  );
  await client.close();
  return answer;
}

async function answersTo(definition, pairs) {
  const cases = {};
  for (const [value, [accepted, rejected]] of Object.entries(pairs)) {
    cases[value] = { accepted: await answerTo(definition, accepted), rejected: await answerTo(definition, rejected) };
  }
  return cases;
}

const on = { id: 'on', do: 'call', device: 'light.lobby', action: 'turn_on' };
const dim = (args) => ({ ...on, action: 'set_brightness', with: args });
const set = (value) => ({ id: 'x', do: 'set', value });
const takesPercent = {
  input: { fields: [{ name: 'percent', type: 'number', required: true }] },
  steps: [dim({ percent: '$.input.percent' })],
};
const flow = (document, args) => (call) => call('validate_flow', { flow: document, ...args });
const steps = (...list) => flow({ steps: list });
const runFlow = (args) => (call) =>
  call('run_flow', { flow: takesPercent, input: { percent: 40 }, mode: 'immediate', ...args });
const runPromoted = (removed) => async (call) => {
  const { ref } = await call('promote_flow', { flow: { steps: [on] }, name: 'On' });
  await call('world_advance', { remove_device: removed });
  return call('run_flow', { program_ref: ref, mode: 'immediate' });
};
const reuseKey = (percent) => async (call) => {
  await runFlow({ idempotency_key: 'k' })(call);
  return runFlow({ idempotency_key: 'k', input: { percent } })(call);
};
const lookup = (language, args) => (call) => call('pilotage_catalog', { language, ...args });
const withToken = (language, request) => async (call) =>
  request((await lookup(language, { verb: 'list' })(call)).catalog_version)(call);

const HARBORVIEW_CASES = {
  invalid_document: [steps(on), steps('on')],
  duplicate_id: [steps(on, { ...on, id: 'again' }), steps(on, on)],
  reserved_character: [steps({ ...on, id: 'a_b' }), steps({ ...on, id: 'a#b' })],
  unknown_step_kind: [steps(on), steps({ ...on, do: 'invoke' })],
  unknown_device: [steps(on), steps({ ...on, device: 'light.loby' })],
  unknown_action: [steps(on), steps({ ...on, action: 'unlock' })],
  unknown_argument: [steps(dim({ percent: 5 })), steps(dim({ percent: 5, fade: 1 }))],
  missing_required_argument: [steps(dim({ percent: 5 })), steps(dim({}))],
  unknown_reference: [steps(on, set('$.steps.on.output')), steps(set('$.steps.on.output'), on)],
  expression_error: [steps(set({ not: true })), steps(set({ never: true }))],
  type_error: [steps(set({ gt: [2, 1] })), steps(set({ gt: [2, 'one'] }))],
  bad_trigger: [
    flow({ trigger: { schedule: '21:00' }, steps: [on] }),
    flow({ trigger: { schedule: 'dusk' }, steps: [on] }),
  ],
  constraint: [steps(dim({ percent: 100 })), steps(dim({ percent: 101 }))],
  input_binding: [runFlow(), runFlow({ input: {} })],
  context_binding: [steps(on), flow({ steps: [on] }, { context: {} })],
  success: [runFlow(), runFlow({ input: { percent: 101 } })],
  validation_error: [runFlow(), runFlow({ flow: {} })],
  catalog_drift: [
    withToken('buildingflow/1', (token) => runFlow({ expected_catalog_version: token })),
    runFlow({ expected_catalog_version: 'stale' }),
  ],
  promotion_drift: [runPromoted('hvac.zone1'), runPromoted('light.lobby')],
  partial: [runFlow({ input: { percent: 100 } }), runFlow({ input: { percent: 101 } })],
  not_found: ['light.lobby', 'light.attic'].map((id) => lookup('buildingflow/1', { verb: 'get', id })),
  invalid_request: [runFlow({ trace_level: 'full' }), runFlow({ trace_level: 'verbose' })],
  idempotency_conflict: [reuseKey(40), reuseKey(41)],
  bounds_exceeded: [steps(set({ not: true })), flow(BINDINGS.harborview.programs.pathological.program)],
};

const context = { day: '2026-07-24' };
const query = (text, args) => (call) => call('validate_query', { query: text, context, ...args });
const runQuery = (args) => (call) => call('run_query', { query: 'count doors', context, ...args });
const changesSince = (token) => lookup('logquery/1', { verb: 'changed_since', catalog_version: token });

const LOGBOOK_CASES = {
  syntax_error: [query('count doors'), query('count')],
  unknown_table: [query('count doors'), query('count dors')],
  unknown_column: [query('average kw of power'), query('average mw of power')],
  type_error: [query('average kw of power'), query('average time of power')],
  constraint: [query('list doors limit 1'), query('list doors limit 0')],
  input_binding: [runQuery(), runQuery({ input: { door: 'dock' } })],
  context_binding: [query('count doors'), query('count doors', { context: {} })],
  success: [runQuery(), runQuery({ query: 'average kw of power where kw > 999' })],
  validation_error: [runQuery(), runQuery({ query: 'count' })],
  catalog_drift: [
    withToken('logquery/1', (token) => runQuery({ expected_catalog_version: token })),
    runQuery({ expected_catalog_version: 'stale' }),
  ],
  error: [runQuery({ query: 'average kw of power' }), runQuery({ query: 'average kw of power where kw > 999' })],
  not_found: ['doors', 'badges'].map((id) => lookup('logquery/1', { verb: 'get', id })),
  invalid_request: [runQuery(), runQuery({ test_run: true })],
  unknown_baseline: [withToken('logquery/1', changesSince), changesSince('alien')],
  bounds_exceeded: [query('count doors'), query(BINDINGS.logbook.programs.pathological.program)],
  unsupported: [runQuery({ store: false }), runQuery({ store: true })],
};

const CRASH_CASES = { internal: ['fine', 'crash'].map((word) => (call) => call('validate_word', { word })) };

/** The codes come from the engine's own declaration, so a new one fails the gate until it has its cases. */
function reachable(definition, unreachable) {
  const [{ declaration }] = definition.open(ANONYMOUS);
  const but = (values) => values.filter((value) => !unreachable.includes(value));
  return { codes: declaration.codes, statuses: but(RESERVED_STATUSES), kinds: but(ERROR_KINDS) };
}

const HARBORVIEW_SETS = reachable(harborview, ['error', 'unknown_baseline', 'unsupported', 'internal']);
const LOGBOOK_SETS = reachable(logbook, ['promotion_drift', 'partial', 'idempotency_conflict', 'internal']);
const CRASH_SETS = { codes: [], statuses: [], kinds: ['internal'] };

describe('the completeness gate', () => {
  test.each([
    ['Harborview', harborview, HARBORVIEW_SETS, HARBORVIEW_CASES],
    ['Logbook', logbook, LOGBOOK_SETS, LOGBOOK_CASES],
    ['the crash test', crashTest, CRASH_SETS, CRASH_CASES],
  ])('finds both cases of every value that %s can reach', async (_, definition, sets, pairs) => {
    expect(missingCases(sets, await answersTo(definition, pairs))).toEqual([]);
  });

  test('counts every reserved status and error kind as reachable on some server', () => {
    const values = [HARBORVIEW_SETS, LOGBOOK_SETS, CRASH_SETS].flatMap(({ statuses, kinds }) => [
      ...statuses,
      ...kinds,
    ]);
    expect(new Set(values)).toEqual(new Set([...RESERVED_STATUSES, ...ERROR_KINDS]));
  });

  test('finds every reserved value in a vector', () => {
    expect(reservedWithoutVector()).toEqual([]);
  });
});

describe('the gate itself fails', () => {
  test('on a new code, and on a case whose answer does not show what it is filed under', async () => {
    const [fine, misspelt] = HARBORVIEW_CASES.unknown_device;
    const cases = await answersTo(harborview, {
      unknown_action: [fine, misspelt],
      unknown_device: [misspelt, misspelt],
    });
    expect(
      missingCases({ codes: ['too_dark', 'unknown_action', 'unknown_device'], statuses: [], kinds: [] }, cases),
    ).toEqual([
      'The diagnostic code "too_dark" has no accepted case.',
      'The diagnostic code "too_dark" has no rejected case.',
      'The diagnostic code "unknown_action" has no rejected case.',
      'The diagnostic code "unknown_device" has no accepted case.',
    ]);
  });

  test.each([
    ['PIL-EXECUTE-ENGINE-ERROR-B', 'The reserved status "error" is in no vector.'],
    ['PIL-EXECUTE-INTERNAL-B', 'The reserved error kind "internal" is in no vector.'],
    ['PIL-EXECUTE-INPUT-BINDING-B', 'The reserved diagnostic code "input_binding" is in no vector.'],
  ])('without %s', (id, message) => {
    expect(reservedWithoutVector(VECTORS.filter((vector) => vector.id !== id))).toEqual([message]);
  });
});

import { describe, expect, it } from 'vitest';
import { requestError, SUCCESS } from '../../src/server/index.ts';
import { connect } from '../support/client.ts';
import { SAFE, toyServer } from '../support/toy.ts';
import { statusOf } from './toy-session.ts';

async function open(overrides = {}, options = {}) {
  const { definition, state } = toyServer(overrides);
  return { ...(await connect(definition, options)), state };
}
const nested = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));

describe('processing order', () => {
  const stale = { expected_catalog_version: 'old' };

  it.each([
    [{ ops: [], program_ref: 'none', trace_level: 'loud' }, 'invalid_request'],
    [{ program_ref: 'none', trace_level: 'loud' }, 'not_found'],
    [{ ops: 1, trace_level: 'loud', ...stale }, 'invalid_request'],
    [{ ops: [], test_run: true }, 'invalid_request'],
    [{ ops: [], mode: 'immediate' }, 'invalid_request'],
    [{ ops: nested(100), ...stale }, 'catalog_drift'],
    [{ ops: nested(100), idempotency_key: 'k' }, 'bounds_exceeded'],
    [{ ops: ['nope'], input: 'x'.repeat(70_000) }, 'validation_error'],
    [{ ops: ['read'], input: 'x'.repeat(70_000) }, 'bounds_exceeded'],
    [{ ops: ['read'], input: {} }, 'validation_error'],
    [{ ops: ['read'], context: null }, 'validation_error'],
  ])('case %# ends as its first failure, with no effect', async (args, expected) => {
    const { call, state } = await open();
    expect([statusOf(await call('run', args)), state.ran]).toEqual([expected, []]);
  });

  it('files an unlisted code under constraint, and puts context last', async () => {
    const { call } = await open();
    const { diagnostics } = await call('check', { ops: ['nope'], context: {} });
    expect(diagnostics.map(({ code }) => code)).toEqual(['constraint', 'context_binding']);
    expect((await call('run', { ops: ['nope'], context: {} })).diagnostics).toEqual(diagnostics);
  });
});

describe('a Language that throws', () => {
  it('gives internal before the Run, and leaks nothing', async () => {
    const heard = [];
    const check = () => Promise.reject(new Error('secret'));
    const { call } = await open({ check }, { onError: (error) => heard.push(error.message) });
    const answer = await call('run', { ops: [] });
    expect([statusOf(answer), heard]).toEqual(['internal', ['secret']]);
    expect(JSON.stringify(answer)).not.toContain('secret');
    expect((await call('pilotage_catalog', { language: 'toy/1', verb: 'list' })).items).toHaveLength(2);
  });

  it('gives partial with the trace so far once the Run has begun', async () => {
    const run = (_ops, _request, trace) => {
      trace.step({ id: 'first' });
      throw new Error('secret');
    };
    const { call, state } = await open({ run }, { onError: () => undefined });
    const answer = await call('run', { ops: [] });
    expect([statusOf(answer), answer.trace.steps.map(({ id }) => id)]).toEqual(['partial', ['first']]);
    state.entries.pop();
    expect(statusOf(await call('run', { ops: [] })), 'where every entry is read-only').toBe('partial');
  });
});

describe('traces', () => {
  it('cuts a summary, and still records at the ceiling', async () => {
    const { call } = await open();
    const { run_id, trace } = await call('run', { ops: ['read', 'wipe'], trace_level: 'summary' });
    expect(trace.steps.map(({ input, output, calls }) => [input, output, calls])).toEqual([
      [undefined, 'read', 'read'],
      [undefined, '<omitted>', 'wipe'],
    ]);
    expect((await call('fetch', { run_id })).trace.steps[1]).toMatchObject({ input: 1, output: 'wipe'.repeat(21) });
    expect((await call('fetch', { run_id, trace_level: 'summary' })).trace).toEqual(trace);
    expect(statusOf(await call('fetch', { run_id, question: 'why?' }))).toBe('invalid_request');
  });

  it('stops a Run at its trace size and at its time', async () => {
    const small = await open({}, { limits: { traceBytes: 150 } });
    expect((await small.call('run', { ops: Array(9).fill('read') })).outcome.error).toContain('150 bytes');
    let clock = 0;
    const slow = await open({}, { now: () => (clock += 4000) });
    expect((await slow.call('run', { ops: Array(9).fill('read') })).outcome.error).toContain('10000 ms');
    expect([small.state.ran.length, slow.state.ran.length]).toEqual([2, 2]);
  });
});

describe('idempotency', () => {
  const keyed = { ops: ['read'], idempotency_key: 'k' };

  it('runs concurrent twins once', async () => {
    const { call, state } = await open();
    const [first, second] = await Promise.all([call('run', keyed), call('run', keyed)]);
    expect([second, state.ran]).toEqual([first, ['read']]);
  });

  it('scopes a key to the Session, not to one Language', async () => {
    const { language, definition } = toyServer();
    const loop = { validate: 'check2', execute: 'run2', trace: 'fetch2' };
    const guides = () => language.guides().map((guide) => ({ ...guide, id: `${guide.id}2` }));
    const second = toyServer({ declaration: { name: 'toy/2', loop }, guides, tools: [] }).language;
    const { call } = await connect({ ...definition, open: () => [language, second] });
    expect([await call('run', keyed), await call('run2', keyed)].map(statusOf)).toEqual([
      'success',
      'idempotency_conflict',
    ]);
  });

  it('replays before the drift check, from a copy that cannot be fetched', async () => {
    const { call } = await open();
    const first = await call('run', { ...keyed, store: false });
    expect(await call('run', { ...keyed, expected_catalog_version: 'old' })).toEqual(first);
    expect(statusOf(await call('fetch', { run_id: first.run_id }))).toBe('not_found');
  });

  it('leaves the key of a refused Run free, and binds it to the context too', async () => {
    const { call } = await open();
    expect(statusOf(await call('run', { ...keyed, expected_catalog_version: 'old' }))).toBe('catalog_drift');
    expect(statusOf(await call('run', keyed))).toBe('success');
    expect(statusOf(await call('run', { ...keyed, context: {} }))).toBe('idempotency_conflict');
  });
});

describe('promotion', () => {
  it('keeps the ref of a body, and never lets it look safer', async () => {
    const { call } = await open();
    const first = await call('save', { ops: ['wipe'] });
    await expect(call('save', { ops: ['wipe'], risk_hints: SAFE })).rejects.toThrow('promoted-risk-honest');
    await expect(call('save', { ops: [], input_schema: null })).rejects.toThrow('promoted-in-catalog');
    expect(await call('save', { ops: ['wipe'] })).toEqual(first);
    expect((await call('save', { ops: ['read'] })).ref).toBe('mine_v2');
  });

  it('drifts on baseline fields alone, and for good', async () => {
    const { call, state } = await open();
    const { ref } = await call('save', { ops: ['read'] });
    const [entry] = state.entries;
    const runAfter = async (change) => {
      state.entries[0] = { ...entry, ...change };
      return statusOf(await call('run', { program_ref: ref }));
    };
    expect(await runAfter({ name: 'New', description: 'New', tags: [], revision: '2' })).toBe('success');
    expect(await runAfter({ risk: 'other' })).toBe('promotion_drift');
    expect(await runAfter({})).toBe('promotion_drift');
    expect((await call('save', { ops: ['read'] })).ref).toBe('mine_v2');
  });

  it('checks input against the entry', async () => {
    const { call } = await open();
    const { ref } = await call('save', { ops: [], input_schema: { properties: { n: { type: 'number' } } } });
    const { diagnostics } = await call('run', { program_ref: ref, input: { n: 'x' } });
    expect(diagnostics).toMatchObject([{ code: 'input_binding', path: '/n' }]);
  });
});

describe('caps', () => {
  it.each([
    [{ storedRuns: 1 }, {}, 'store: false'],
    [{ storedBytes: 10 }, {}, 'store: false'],
    [{ idempotencyKeys: 1 }, { idempotency_key: 'b' }, 'without a key'],
  ])('refuses at %j with a way out, and drops nothing', async (limits, second, wayOut) => {
    const { call, state } = await open({}, { limits });
    const { run_id } = await call('run', { ops: ['read'], idempotency_key: 'a' });
    const { error } = await call('run', { ops: ['read'], ...second });
    expect([error.kind, error.message, state.ran]).toEqual([
      'bounds_exceeded',
      expect.stringContaining(wayOut),
      ['read'],
    ]);
    expect(statusOf(await call('run', { ops: [], ...second, expected_catalog_version: 'old' }))).toBe(
      'bounds_exceeded',
    );
    expect(statusOf(await call('run', { ops: ['read'], store: false }))).toBe('success');
    expect(statusOf(await call('fetch', { run_id }))).toBe('success');
  });

  it('refuses a promotion past the limit', async () => {
    const { call } = await open({}, { limits: { promotions: 1 } });
    await call('save', { ops: ['read'] });
    expect(statusOf(await call('save', { ops: ['wipe'] }))).toBe('bounds_exceeded');
  });

  it('forgets the Runs of an own tool that was refused', async () => {
    const { call } = await open({}, { limits: { storedRuns: 2 } });
    expect(statusOf(await call('fire', { times: 3 }))).toBe('bounds_exceeded');
    const { runs } = await call('fire', { times: 2 });
    expect(statusOf(await call('fetch', { run_id: runs[1] }))).toBe('success');
  });
});

describe('a Language that answers with what is not JSON', () => {
  it('has its BigInts written as strings, in every door', async () => {
    const run = (_ops, _request, trace) => {
      trace.step({ id: 'count', output: 12n });
      return { outcome: SUCCESS, output: { rows: 2n ** 64n } };
    };
    const check = () => ({
      diagnostics: [{ severity: 'warning', code: 'constraint', path: '', message: 'm', n: 1n }],
      program: [],
    });
    const tools = [{ ...toyServer().language.tools[0], call: () => ({ n: 3n }) }];
    const { call } = await open({ run, check, tools });
    const { output, trace } = await call('run', { ops: [] });
    expect([output, trace.steps[0].output]).toEqual([{ rows: '18446744073709551616' }, '12']);
    expect([(await call('check', { ops: [] })).diagnostics[0].n, await call('save')]).toEqual(['1', { n: '3' }]);
  });

  it('keeps the key when it reports a failure of its own, which may have come after an effect', async () => {
    let effects = 0;
    const { call } = await open({ run: () => (effects++, requestError('internal', 'Lost the line.')) });
    const send = async () => statusOf(await call('run', { ops: [], idempotency_key: 'k' }));
    expect([await send(), await send(), effects]).toEqual(['partial', 'partial', 1]);
  });

  it('may refuse a Run before its first step, which frees the key', async () => {
    const refusals = [requestError('bounds_exceeded', 'Not now.')];
    const { call } = await open({ run: () => refusals.pop() ?? { outcome: SUCCESS } });
    const send = async () => statusOf(await call('run', { ops: [], idempotency_key: 'k' }));
    expect([await send(), await send()]).toEqual(['bounds_exceeded', 'success']);
  });
});

import { expect, it, vi } from 'vitest';
import { SUCCESS } from '../../src/server/index.ts';
import { toyServer } from '../support/toy.ts';
import { gate, openToy, statusOf } from './toy-session.ts';

/** A toy whose Runs have an effect, and then wait at a gate. */
function openSlow(options) {
  const { passed, open } = gate();
  const signals = [];
  async function run(_ops, { signal }, trace) {
    signals.push(signal);
    trace.step({ id: 'began' });
    await passed;
    signal.throwIfAborted();
    return { outcome: SUCCESS };
  }
  return { ...openToy({ run }, options), signals, open };
}

it('drops the Runs that wait when the Session ends, and asks the running one to stop', async () => {
  const { run, session, signals, open, heard } = openSlow();
  const answers = Array.from({ length: 10 }, () => run({ ops: [] }));
  await vi.waitFor(() => expect(signals).toHaveLength(1));
  session.close();
  open();
  const [first, ...rest] = await Promise.all([...answers, run({ ops: [] })]);
  expect([first.outcome.error, first.trace.steps.length]).toEqual([expect.stringContaining('cancelled'), 1]);
  expect([rest.map(statusOf), signals.length, heard]).toEqual([Array(10).fill('internal'), 1, []]);
});

it('never starts a Run that was cancelled while it waited, and leaves its key free', async () => {
  const { run, signals, open } = openSlow();
  const controller = new AbortController();
  const keyed = { ops: [], idempotency_key: 'k' };
  const answers = Promise.all([run({ ops: [] }), run(keyed, controller.signal)]);
  controller.abort();
  open();
  expect([(await answers).map(statusOf), signals.length]).toEqual([['success', 'internal'], 1]);
  expect(statusOf(await run(keyed))).toBe('success');
});

it.each(['catalog', 'check'])('never starts a Run that was cancelled during its %s', async (method) => {
  const controller = new AbortController();
  const { language } = toyServer();
  const cancelling = (...args) => (controller.abort(), language[method](...args));
  const { run, state } = openToy({ [method]: cancelling });
  expect([statusOf(await run({ ops: ['read'] }, controller.signal)), state.ran]).toEqual(['internal', []]);
});

it('answers a Run that will not stop, keeps its key, and serves the next request', async () => {
  const { run, check, signals } = openSlow({ limits: { runMs: 10 } });
  const answer = await run({ ops: [], idempotency_key: 'k' });
  expect(answer.outcome).toMatchObject({ status: 'partial', error: expect.stringContaining('may still have effects') });
  expect([signals[0].reason.name, (await check([])).valid]).toEqual(['TimeoutError', true]);
  expect(await run({ ops: [], idempotency_key: 'k' })).toEqual(answer);
});

it.each([
  ['catalog', (_caller, signal) => signal],
  ['check', (_source, { signal }) => signal],
])('gives up on a %s that never answers, and aborts its signal', async (method, signalOf) => {
  let signal;
  const hang = (...args) => new Promise(() => (signal = signalOf(...args)));
  const { check } = openToy({ [method]: hang }, { limits: { runMs: 10 } });
  expect([statusOf(await check([])), signal.aborted]).toEqual(['bounds_exceeded', true]);
});

it('stops an own tool at its next Run, and forgets those that it started', async () => {
  const controller = new AbortController();
  let effects = 0;
  const run = () => (++effects === 2 && controller.abort(), { outcome: SUCCESS });
  const toy = openToy({ run }, { limits: { storedRuns: 3 } });
  expect([statusOf(await toy.own('fire', { times: 3 }, controller.signal)), effects]).toEqual(['internal', 2]);
  expect([(await toy.own('fire', { times: 3 })).runs.length, toy.heard]).toEqual([3, []]);
});

it('serves an asynchronous catalog as it does any other', async () => {
  const { state } = toyServer();
  const [plain, later] = [openToy(), openToy({ catalog: async () => structuredClone(state.entries) })];
  expect(await later.own('save', { ops: ['read'] })).toEqual(await plain.own('save', { ops: ['read'] }));
  expect(await later.list()).toEqual(await plain.list());
  expect(await later.session.catalogRisk('toy/1')).toEqual({ readOnly: false, destructive: true, openWorld: false });
  state.entries.shift();
  expect(statusOf(await later.run({ program_ref: 'mine' }))).toBe('promotion_drift');
});

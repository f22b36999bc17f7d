import { afterEach, expect, it, vi } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { logbook } from '../../src/engines/logbook/index.ts';
import { openSession, openStateless } from '../../src/server/index.ts';
import { MemoryStore } from '../../src/server/store/memory.ts';
import { toyServer } from '../support/toy.ts';
import { toyCalls, statusOf } from './toy-session.ts';

const FLOWS = 'buildingflow/1';
const [ann, bob] = ['ann', 'bob'].map((id) => ({ id, roles: [] }));
const flow = { steps: [{ id: 'on', do: 'call', device: 'light.lobby', action: 'turn_on' }] };
const lit = async (session) =>
  (await session.callOwnTool(FLOWS, session.languages[0].tools[1], {})).devices[0].state.on;

/** All the fixed words of a server. */
const wordsOf = ({ languages, caller }) =>
  JSON.stringify(languages.map(({ declaration, guides, tools }) => [declaration, guides(caller), tools]));

afterEach(() => vi.useRealTimers());

it('declares retention none without a store, and teaches no fetching', async () => {
  const session = openStateless(harborview).serve(ann);
  const [{ retention, loop, capabilities }] = session.discover().languages;
  expect([retention, loop.trace, capabilities.trace_fetch]).toEqual(['none', undefined, undefined]);
  expect(statusOf(await session.execute(FLOWS, { flow, mode: 'immediate', store: true }))).toBe('unsupported');
  expect(
    JSON.stringify([session.instructions, session.languages[0].guides(ann), session.languages[0].tools]),
  ).not.toContain('trace_run');
});

it.each([
  [harborview, {}, 'P1D'],
  [harborview, { retention: 'PT2H' }, 'PT2H'],
  [logbook, {}, 'none'],
  [toyServer({ declaration: { retention: 'P7D' } }).definition, { retention: 'PT2H' }, 'P7D'],
])('declares a duration with a store: %#', (definition, options, retention) => {
  const all = { store: new MemoryStore(() => undefined), ...options };
  for (const session of [openStateless(definition, all).serve(ann), openSession(definition, all)]) {
    expect(session.discover().languages[0].retention).toBe(retention);
    expect(wordsOf(session)).not.toMatch(/Session/);
  }
});

it.each(['session', '1 day', 'PT0S', 'P1DT'])('refuses the option retention: %j', (retention) => {
  expect(() => openStateless(harborview, { retention })).toThrow('must be an ISO 8601 duration');
});

it('never speaks of a Session', async () => {
  for (const definition of [harborview, logbook])
    expect(wordsOf(openStateless(definition).serve(ann))).not.toMatch(/session/i);
  const limits = { idempotencyKeys: 0, promotions: 0 };
  const { run, own, fetch } = toyCalls(openStateless(toyServer().definition, { limits }).serve(ann));
  const answers = [await run({ ops: [], idempotency_key: 'k' }), await own('save', { ops: [] }), await fetch('run_1')];
  expect(answers.map(statusOf)).toEqual(['bounds_exceeded', 'bounds_exceeded', 'not_found']);
  expect(JSON.stringify(answers)).not.toMatch(/session/i);
});

it('gives each caller a building, up to a number of callers and until they fall idle', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const server = openStateless(harborview, { callers: 2, idleMs: 1000 });
  await server.serve(ann).execute(FLOWS, { flow, mode: 'immediate' });
  expect([await lit(server.serve({ ...ann })), await lit(server.serve(bob))]).toEqual([true, false]);
  expect(server.serve({ id: 'cy', roles: [] })).toBeUndefined();
  expect(await lit(server.serve({ id: 'ann', roles: ['auditor'] }))).toBe(true);
  vi.advanceTimersByTime(600);
  await lit(server.serve(ann));
  vi.advanceTimersByTime(600);
  expect([server.size, await lit(server.serve(ann))]).toEqual([1, true]);
  vi.advanceTimersByTime(1000);
  expect([server.size, await lit(server.serve(ann))]).toEqual([0, false]);
});

it('drops a caller when the idle time has passed since the end of their request, and no later', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const server = openStateless(harborview, { idleMs: 1000 });
  const answer = lit(server.serve(ann));
  vi.advanceTimersByTime(5);
  await answer;
  vi.advanceTimersByTime(999);
  expect(server.size).toBe(1);
  vi.advanceTimersByTime(1);
  expect(server.size).toBe(0);
});

it('lets the keys of a busy caller expire, so that the cap is no dead end', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const { definition, state } = toyServer();
  const { run } = toyCalls(openStateless(definition, { limits: { idempotencyKeys: 1 } }).serve(ann));
  const keyed = async (idempotency_key) => statusOf(await run({ ops: ['read'], idempotency_key }));
  expect([await keyed('a'), await keyed('a'), await keyed('b')]).toEqual(['success', 'success', 'bounds_exceeded']);
  vi.advanceTimersByTime(30 * 60_000);
  expect([await keyed('a'), state.ran.length]).toEqual(['success', 1]);
  expect([await keyed('b'), state.ran.length]).toEqual(['success', 2]);
});

it('runs nothing once it is closed, since its keys are gone', async () => {
  const { definition, state } = toyServer();
  const server = openStateless(definition);
  const keyed = async () => statusOf(await toyCalls(server.serve(ann)).run({ ops: ['read'], idempotency_key: 'k' }));
  await keyed();
  server.close();
  expect([await keyed(), state.ran, server.size]).toEqual(['internal', ['read'], 0]);
});

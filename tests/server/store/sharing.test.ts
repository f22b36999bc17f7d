// Who gets a stored Run replayed, and who sees a promotion.
import { expect, it } from 'vitest';
import { harborview } from '../../../src/engines/harborview/index.ts';
import { ANONYMOUS, openSession, openStateless } from '../../../src/server/index.ts';
import { MemoryStore } from '../../../src/server/store/memory.ts';
import { toyServer } from '../../support/toy.ts';
import { statusOf, toyCalls } from '../toy-session.ts';

const caller = { id: 'ann', roles: [] };
const keyed = { ops: ['read'], idempotency_key: 'k' };
const newStore = () => new MemoryStore(() => undefined);
const OTHER_STATE = { error: { kind: 'idempotency_conflict', message: expect.stringContaining('another Session') } };

it.each([
  [undefined, { caller }, { replays: true, promotions: true }],
  [undefined, { singleUser: true }, { replays: true, promotions: true }],
  [undefined, {}, { replays: false, promotions: false }],
  ['shared', { caller }, { replays: true, promotions: true }],
  ['shared', {}, { replays: true, promotions: true }],
  ['private', { caller }, { replays: false, promotions: true }],
  ['private', { singleUser: true }, { replays: false, promotions: true }],
  ['private', {}, { replays: false, promotions: false }],
])('with the state %s and %j, two Sessions share %j', async (state, options, { replays, promotions }) => {
  const [toy, store] = [toyServer(), newStore()];
  const [first, second] = [1, 2].map(() => toyCalls(openSession({ ...toy.definition, state }, { store, ...options })));
  const answer = await first.run(keyed);
  expect([await first.run(keyed), await second.run(keyed)]).toEqual([answer, replays ? answer : OTHER_STATE]);
  expect([await second.fetch(answer.run_id), toy.state.ran]).toEqual([answer, ['read']]);

  const { ref } = await first.own('save', { ops: ['wipe'] });
  const byRef = [await first.run({ program_ref: ref }), await second.run({ program_ref: ref })];
  expect(byRef.map(statusOf)).toEqual(['success', promotions ? 'success' : 'not_found']);
});

it('does not tell a stateless caller whose building has gone that its door is unlocked', async () => {
  const store = newStore();
  const flow = { steps: [{ id: 'open', do: 'call', device: 'lock.dock_door', action: 'unlock' }] };
  const unlock = (server) =>
    server.serve(ANONYMOUS).execute('buildingflow/1', { flow, mode: 'immediate', idempotency_key: 'k' });
  const server = openStateless(harborview, { store });
  const first = await unlock(server);
  expect([statusOf(first), await unlock(server)]).toEqual(['success', first]);
  server.close();
  const restarted = openStateless(harborview, { store });
  expect(await unlock(restarted)).toEqual(OTHER_STATE);
  restarted.close();
});

it('refuses a state that it does not know', () => {
  expect(() => openSession({ ...harborview, state: 'durable' })).toThrow('one of "private", "shared"');
});

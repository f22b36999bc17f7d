// One suite over both stores, then what only a shared one can do.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { harborview } from '../../../src/engines/harborview/index.ts';
import { openSession, openStateless, requestError, SUCCESS } from '../../../src/server/index.ts';
import { MemoryStore } from '../../../src/server/store/memory.ts';
import { postgresStore } from '../../../src/server/store/postgres.ts';
import { relay, testDatabase } from '../../support/postgres.ts';
import { toyServer } from '../../support/toy.ts';
import { gate, openToy, statusOf, toyCalls } from '../toy-session.ts';

const database = await testDatabase();
const pool = new pg.Pool({ connectionString: database.url });
const store = postgresStore(pool);
afterAll(() => pool.end().then(database.close));

const someone = () => ({ id: crypto.randomUUID(), roles: [] });
const keyed = { ops: ['read'], idempotency_key: 'k' };

describe.each([
  ['memory', () => new MemoryStore(() => undefined), {}],
  ['PostgreSQL', () => store, { store }],
])('%s', (_name, makeStore, options) => {
  const open = (overrides) => openToy(overrides, { ...options, caller: someone() });
  const newRun = (runId, more) => ({ runId, key: 'k', fetchable: true, request: '{}', keepMs: 60_000, ...more });

  it('gives a key to one of many, and keeps the first record', async () => {
    const [kept, owner] = [makeStore(), { server: 's', caller: someone().id }];
    const runs = Array.from({ length: 20 }, (_, index) => newRun(`run_${index}`));
    const claims = await Promise.all(runs.map((run) => kept.begin(owner, run)));
    const [winner, ...others] = runs.filter((_, index) => claims[index]);
    expect([others, (await kept.findKey(owner, 'k')).state]).toEqual([[], 'running']);
    await kept.finish(owner, winner, '"first"');
    await kept.finish(owner, winner, '"second"');
    const finished = { runId: winner.runId, request: '{}', state: 'finished', record: '"first"' };
    expect([await kept.findKey(owner, 'k'), await kept.findRun(owner, winner.runId)]).toEqual([finished, finished]);
  });

  it('lets a record and its key expire, but not while the Run lasts', async () => {
    const [kept, owner] = [makeStore(), { server: 's', caller: someone().id }];
    const brief = newRun('run_1', { keepMs: 1 });
    await kept.begin(owner, brief);
    await sleep(5);
    expect(await kept.begin(owner, newRun('run_2'))).toBe(false);
    await kept.finish(owner, brief, '{}');
    await vi.waitFor(async () => expect(await kept.findRun(owner, 'run_1')).toBeUndefined());
    expect([await kept.findKey(owner, 'k'), await kept.begin(owner, newRun('run_3'))]).toEqual([undefined, true]);
    await kept.forget(owner, 'run_3');
  });

  it('keeps the first body of a ref, and its first drift', async () => {
    const [kept, owner] = [makeStore(), { server: 's', caller: someone().id }];
    const add = (digest) => kept.addPromotion(owner, 'toy/1', { ref: 'mine', digest }, `"${digest}"`);
    expect([await add('a'), await add('b'), await kept.readPromotion(owner, 'toy/1', 'mine')]).toEqual([
      'a',
      'a',
      '"a"',
    ]);
    for (const id of ['first', 'second']) await kept.markDrift(owner, 'toy/1', 'mine', id);
    expect(await kept.listPromotions(owner, 'toy/1')).toEqual([{ ref: 'mine', digest: 'a', driftedOn: 'first' }]);
    expect(await kept.listPromotions(owner, 'toy/2')).toEqual([]);
  });

  it('replays a key at its first level, refuses it for another request, and fetches at the ceiling', async () => {
    const { run, fetch, state } = open();
    const first = await run({ ...keyed, trace_level: 'none' });
    expect([await run(keyed), statusOf(await run({ ...keyed, ops: [] }))]).toEqual([first, 'idempotency_conflict']);
    expect([(await fetch(first.run_id)).trace.level, state.ran]).toEqual(['full', ['read']]);
  });

  it('keeps nothing to fetch of a refused Run, or with store: false', async () => {
    const { run, fetch } = open();
    const answers = [await run({ ...keyed, ops: ['nope'] }), await run({ ...keyed, store: false })];
    expect([answers.map(statusOf), await run(keyed)]).toEqual([['validation_error', 'success'], answers[1]]);
    for (const { run_id } of answers) expect(await fetch(run_id)).toEqual(await fetch('run_unknown'));
  });

  it('frees the key of a Run that the engine refused', async () => {
    const refusals = [requestError('bounds_exceeded', 'Not now.')];
    const { run } = open({ run: () => refusals.pop() ?? { outcome: SUCCESS } });
    expect([await run(keyed), await run(keyed)].map(statusOf)).toEqual(['bounds_exceeded', 'success']);
  });

  it('keeps the key of a Run that was given up on until its engine stops', async () => {
    const { passed, open: stop } = gate();
    let effects = 0;
    const overrides = { run: () => (effects++, passed.then(() => ({ outcome: SUCCESS }))) };
    const { definition } = toyServer(overrides);
    const retention = options.store && 'PT0.05S';
    const server = openStateless(definition, { ...options, limits: { runMs: 20 }, idleMs: 50, retention });
    const caller = someone();
    const run = () => toyCalls(server.serve(caller)).run(keyed);
    const first = await run();
    await sleep(200);
    expect([first.outcome.error, await run(), effects]).toEqual([expect.stringContaining('did not stop'), first, 1]);
    stop();
    // With no store, the key goes when its caller falls idle.
    await vi.waitFor(async () => expect(statusOf(await run())).toBe('success'), { timeout: 10_000, interval: 200 });
    server.close();
  });

  it('takes any text as a key, an id or an output', async () => {
    const odd = ['\0', '\ud800', '\ud801', "'; --", 'x'.repeat(100_000)];
    const { run, fetch } = open({ run: () => ({ outcome: SUCCESS, output: odd }) });
    const ids = new Set();
    for (const text of odd) {
      const answer = await run({ ops: [], idempotency_key: text });
      expect([answer.output, await fetch(answer.run_id), statusOf(await fetch(text))]).toEqual([
        odd,
        answer,
        'not_found',
      ]);
      ids.add(answer.run_id);
    }
    expect(ids.size).toBe(odd.length);
  });

  it('runs a promoted program until it drifts', async () => {
    const { run, own, state } = open();
    const { ref } = await own('save', { ops: ['read'] });
    expect(statusOf(await run({ program_ref: ref }))).toBe('success');
    const entry = state.entries.shift();
    expect(statusOf(await run({ program_ref: ref }))).toBe('promotion_drift');
    state.entries.push(entry);
    expect([statusOf(await run({ program_ref: ref })), (await own('save', { ops: ['read'] })).ref]).toEqual([
      'promotion_drift',
      'mine_v2',
    ]);
  });
});

describe('a shared store', () => {
  const openFor = (caller, overrides, more) => openToy(overrides, { store, caller, ...more });

  it('gives Runs, keys and promotions to the caller in any Session, and to nobody else', async () => {
    const caller = someone();
    const [first, again, stranger] = [caller, caller, someone()].map((who) => openFor(who));
    const answer = await first.run(keyed);
    const { ref, catalog_version } = await first.own('save', { ops: ['wipe'] });
    expect([await again.run(keyed), await again.fetch(answer.run_id)]).toEqual([answer, answer]);
    expect(statusOf(await again.run({ program_ref: ref, expected_catalog_version: catalog_version }))).toBe('success');
    expect(again.state.ran).toEqual(['wipe']);

    expect(await stranger.fetch(answer.run_id)).toEqual(await stranger.fetch('run_unknown'));
    expect([await stranger.run({ program_ref: ref }), await stranger.run({ ...keyed, ops: [] })].map(statusOf)).toEqual(
      ['not_found', 'success'],
    );
    again.state.entries.pop();
    await again.run({ program_ref: ref });
    expect(statusOf(await first.run({ program_ref: ref })), 'drift found elsewhere').toBe('promotion_drift');
  });

  it('never gives one ref to two bodies', async () => {
    const caller = someone();
    const bodies = [['read'], ['wipe'], ['read', 'wipe']];
    const save = async (ops, toy = openFor(caller)) => (await toy.own('save', { ops })).ref ?? save(ops, toy);
    const refs = await Promise.all(bodies.map((ops) => save(ops)));
    const reader = openFor(caller);
    for (const program_ref of refs) await reader.run({ program_ref });
    expect(reader.state.ran).toEqual(bodies.flat());
  });

  it('keeps the devices of a promoted loop, in a building that has more', async () => {
    const caller = someone();
    const [first, second] = [1, 2].map(() => openSession(harborview, { store, caller }));
    const [promote, , advance] = first.languages[0].tools;
    const steps = [{ id: 'on', do: 'call', device: '$.item', action: 'turn_on' }];
    const flow = { steps: [{ id: 'all', do: 'for_each', in: { devices: 'lighting' }, steps }] };
    await first.callOwnTool('buildingflow/1', advance, { remove_device: 'light.lobby' });
    const { ref } = await first.callOwnTool('buildingflow/1', promote, { flow, name: '夜間' });
    const { trace } = await second.execute('buildingflow/1', { program_ref: ref, mode: 'immediate' });
    expect(trace.steps.flatMap(({ calls }) => calls ?? [])).toEqual(['light.floor2_east', 'light.floor2_west']);
  });

  it('keeps a Run for the declared duration, then deletes it', async () => {
    const caller = someone();
    const brief = openFor(caller, { declaration: { retention: 'PT0.05S' } });
    const { run_id } = await brief.run(keyed);
    await vi.waitFor(async () => expect(statusOf(await brief.fetch(run_id))).toBe('not_found'));
    await openToy({}, { store: postgresStore(pool), caller: someone() }).run(keyed);
    const rows = async () =>
      (await pool.query('select from pilotage_runs where strpos(owner, $1) > 0', [caller.id])).rows;
    await vi.waitFor(async () => expect(await rows()).toEqual([]));
  });

  it('keeps a Run for a duration that ends beyond the database’s dates', async () => {
    const { run, fetch } = openFor(someone(), {}, { retention: 'P999999Y' });
    const answer = await run(keyed);
    expect([statusOf(answer), await fetch(answer.run_id)]).toEqual(['success', answer]);
  });

  it('refuses before any effect while the database is down, and still answers a Run that had begun', async () => {
    const network = await relay(database.url);
    const farPool = new pg.Pool({ connectionString: network.url });
    const { passed, open } = gate();
    let effects = 0;
    const run = () => (effects++, passed.then(() => ({ outcome: SUCCESS })));
    const toy = openFor(someone(), { run, declaration: { promotes: false } }, { store: postgresStore(farPool) });

    network.down();
    const refusal = { kind: 'internal', message: expect.stringContaining('cannot reach its store') };
    expect([(await toy.run(keyed)).error, (await toy.run({ ops: [] })).error, effects]).toEqual([refusal, refusal, 0]);
    network.up();
    const begun = toy.run(keyed);
    await vi.waitFor(() => expect(effects).toBe(1), 10_000);
    network.down();
    open();
    const answer = await begun;
    expect([statusOf(answer), await toy.run(keyed), effects]).toEqual(['success', answer, 1]);
    await farPool.end();
    network.close();
  });
});

describe('the tables', () => {
  async function inSchema(name, use) {
    const client = await pool.connect();
    await client.query(`create schema ${name}; set search_path = ${name}`);
    await use({ query: (text, values) => client.query(text, values) }).finally(async () => {
      await client.query('reset search_path');
      client.release();
    });
  }

  it.each([
    ['format-1', 'a short', 'ann'],
    ['format-1', 'a long', 'é'.repeat(3000)],
    ['format-2', 'a long', 'é'.repeat(3000)],
  ])('of %s open whole, for %s caller id', (format, _length, id) =>
    inSchema(`${format.replace('-', '_')}_${id.length}`, async (client) => {
      await client.query(
        readFileSync(new URL(`${format}.sql`, import.meta.url), 'utf8').replaceAll('"ann"', `"${id}"`),
      );
      // One case is enough to wait for the verdict on the lost Run.
      if (id !== 'ann') await client.query(`update pilotage_runs set alive_until = '-infinity'`);
      const { run, fetch, state } = openToy({}, { store: postgresStore(client), caller: { id, roles: [] } });
      const record = await fetch('run_000000000001');
      expect(record).toMatchObject({ outcome: SUCCESS, output: 1, trace: { steps: [{ calls: 'read' }] } });
      expect(await run({ ops: ['read'], idempotency_key: 'finished' })).toEqual(record);
      expect((await run({ ops: ['read'], idempotency_key: 'lost' })).outcome.error).toContain('unknown');
      const refs = [await run({ program_ref: 'mine' }), await run({ program_ref: 'mine_v2' })];
      expect([refs.map(statusOf), state.ran]).toEqual([['success', 'promotion_drift'], ['wipe']]);
    }),
  );

  it('of a later format are left alone', () =>
    inSchema('format_99', async (client) => {
      await client.query('create table pilotage_format as select 99 as version');
      await expect(postgresStore(client).prepare()).rejects.toThrow('format 99');
    }));
});

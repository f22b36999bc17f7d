// Records stay true while the database, or the way to it, fails. The tests wait for real leases, so they run together.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { SUCCESS } from '../../../src/server/index.ts';
import { BACKLOG_BYTES } from '../../../src/server/store/backlog.ts';
import { MemoryStore } from '../../../src/server/store/memory.ts';
import { LEASE_MS, postgresStore } from '../../../src/server/store/postgres.ts';
import { relay, testDatabase } from '../../support/postgres.ts';
import { gate, openToy, statusOf } from '../toy-session.ts';

const database = await testDatabase();
const direct = new pg.Pool({ connectionString: database.url });
await postgresStore(direct).prepare();
const cleanUps = [];
afterAll(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
  await direct.end().then(database.close);
});

const keyed = { ops: ['read'], idempotency_key: 'k' };
const CLAIM = 'insert into pilotage_runs as old';
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 100 });

function newPool(connectionString, settings) {
  const pool = new pg.Pool({ connectionString, ...settings });
  cleanUps.push(() => pool.end());
  return pool;
}

/** Two replicas for one caller: `near` reaches the database through `network`, and `other` directly. */
async function replicas({ during = () => undefined, settings, ...options } = {}) {
  const network = await relay(database.url);
  cleanUps.push(network.close);
  const effects = [];
  async function run(_ops, _request, trace) {
    effects.push('effect');
    trace.step({ id: 'effect', output: '世界' });
    await during(network);
    return { outcome: SUCCESS };
  }
  const caller = { id: crypto.randomUUID(), roles: [] };
  const pool = newPool(network.url, settings);
  const store = postgresStore(pool);
  await store.prepare();
  const open = (kept) => openToy({ run }, { caller, store: kept, ...options });
  return { network, pool, effects, near: open(store), sibling: open(store), other: open(postgresStore(direct)) };
}

vi.setConfig({ maxConcurrency: 20 });

describe.concurrent('the PostgreSQL store', () => {
  it('answers from the process while the database is away, and writes the record once it is back', async () => {
    const { network, near, sibling, other, effects } = await replicas({ during: (link) => link.down() });
    const answer = await near.run(keyed);
    near.session.close();
    await sleep(LEASE_MS + 300);
    expect([statusOf(answer), near.heard.length]).toEqual(['success', 1]);
    expect([await sibling.run(keyed), await sibling.fetch(answer.run_id)]).toEqual([answer, answer]);
    const fetched = other.fetch(answer.run_id);
    await sleep(300);
    network.up();
    expect([await fetched, await other.run(keyed), effects.length]).toEqual([answer, answer, 1]);
  });

  it('does not call a Run lost because its lease ran out while the database was away', async () => {
    const { passed, open } = gate();
    const { network, near, other, effects } = await replicas({ during: (link) => (link.down(), passed) });
    const first = near.run(keyed);
    await eventually(() => expect(effects).toHaveLength(1));
    await sleep(LEASE_MS + 300);
    const twin = other.run(keyed);
    await sleep(300);
    network.up();
    await sleep(1500);
    open();
    expect([statusOf(await first), await twin, effects.length]).toEqual(['success', await first, 1]);
  });

  it('keeps the key of a stalled Run past its retention, and takes its record at last', async () => {
    const { passed, open } = gate();
    const options = { retention: 'PT2S', limits: { runMs: 60_000 } };
    const { network, near, other, effects } = await replicas({ during: (link) => (link.down(), passed), ...options });
    const first = near.run(keyed);
    await eventually(() => expect(effects).toHaveLength(1));
    const unknown = await other.run(keyed);
    expect([unknown.outcome.error, effects.length]).toEqual([expect.stringContaining('unknown'), 1]);
    network.up();
    open();
    expect([await first, effects.length]).toEqual([await first.then(() => other.run(keyed)), 1]);
  });

  it.each(['near', 'other'])('runs a key once, on the %s replica, after a cut just behind its claim', async (name) => {
    const { network, effects, ...toys } = await replicas();
    network.trap(CLAIM, ({ deliver }) => deliver().then(network.down));
    expect([(await toys.near.run(keyed)).error.message, effects]).toEqual([expect.stringContaining('later'), []]);
    await sleep(LEASE_MS + 300);
    network.up();
    expect([statusOf(await toys[name].run(keyed)), effects.length]).toEqual(['success', 1]);
  });

  it('refuses a claim that arrives after it was taken back', async () => {
    const { network, near, other, pool, effects } = await replicas();
    let late;
    network.trap(CLAIM, ({ cut, deliver }) => ((late = deliver), cut()));
    const takenBack = gate();
    pool.on('release', (error) => late && !error && takenBack.open());
    expect(statusOf(await near.run(keyed))).toBe('internal');
    await takenBack.passed;
    await late();
    expect([statusOf(await other.run(keyed)), effects.length]).toEqual(['success', 1]);
  });

  it.each([
    ['open connections', (pool) => Promise.all(Array.from({ length: 10 }, () => pool.query('select pg_sleep(0.05)')))],
    ['new connections', (pool) => pool.query('select 1/0').catch(() => undefined)],
  ])('recovers when the %s of a default pool go silent', async (_which, warmUp) => {
    const { network, pool, near, effects } = await replicas();
    const store = postgresStore(pool);
    await store.prepare();
    await warmUp(pool);
    network.silence();
    const toys = Array.from({ length: 10 }, () => openToy({}, { store, caller: { id: 'ann', roles: [] } }));
    const refused = await Promise.all(toys.map((toy) => toy.run(keyed)));
    network.up();
    for (const { error } of refused) expect(error.message).toContain('cannot reach its store');
    expect([statusOf(await near.run(keyed)), effects.length]).toEqual(['success', 1]);
  });

  it('runs twins once, and refuses none, where every transaction is serializable', async () => {
    const store = postgresStore(newPool(database.url, { options: '-c default_transaction_isolation=serializable' }));
    const caller = { id: crypto.randomUUID(), roles: [] };
    const toys = Array.from({ length: 10 }, () => openToy({}, { store, caller }));
    for (const idempotency_key of 'abcde') {
      const answers = await Promise.all(toys.map((toy) => toy.run({ ...keyed, idempotency_key })));
      expect([statusOf(answers[0]), answers]).toEqual(['success', Array(10).fill(answers[0])]);
    }
    expect(toys.flatMap(({ state, heard }) => [...state.ran, ...heard])).toEqual(Array(5).fill('read'));
  });

  it('keeps callers with long ids apart', async () => {
    const [store, id] = [postgresStore(direct), randomBytes(1500).toString('hex')];
    const [first, again, stranger] = [id, id, `${id}!`].map((id) => openToy({}, { store, caller: { id, roles: [] } }));
    const [answer, { ref }] = [await first.run(keyed), await first.own('save', { ops: ['read'] })];
    expect([await again.run(keyed), statusOf(await again.run({ program_ref: ref }))]).toEqual([answer, 'success']);
    const foreign = [await stranger.fetch(answer.run_id), await stranger.run({ program_ref: ref })];
    expect(foreign.map(statusOf)).toEqual(['not_found', 'not_found']);
  });

  it('names the cause when the database refuses', async () => {
    const store = postgresStore(newPool(database.url, { options: '-c default_transaction_read_only=on' }));
    const { run, heard } = openToy({}, { store });
    expect((await run(keyed)).error.message).toContain('it is read-only (PostgreSQL error 25006)');
    expect(heard).toMatchObject([{ code: '25006' }]);
  });

  it('refuses a database that cannot hold every text', async () => {
    const name = `pilotage_latin_${randomBytes(8).toString('hex')}`;
    await direct.query(`create database ${name} encoding 'LATIN1' locale 'C' template template0`);
    const store = postgresStore(newPool(Object.assign(new URL(database.url), { pathname: name }).href));
    cleanUps.push(() => direct.query(`drop database ${name} with (force)`));
    await expect(store.prepare()).rejects.toThrow(/LATIN1.*--encoding UTF8/);
  });

  it.each([undefined, database.url, { connectionString: database.url }, pg.Pool, new pg.Client()])(
    'refuses what is no pool: %#',
    (given) => expect(() => postgresStore(given)).toThrow('new pg.Pool'),
  );
});

it('refuses new Runs, rather than drop a record, while too many are unwritten', async () => {
  const store = new MemoryStore(() => undefined);
  const finish = vi.spyOn(store, 'finish').mockRejectedValue(new Error('The disk is full.'));
  const output = 'x'.repeat(BACKLOG_BYTES / 8);
  const { run, fetch } = openToy({ run: () => ({ outcome: SUCCESS, output }) }, { store });
  const ids = [];
  for (let count = 0; count < 4; count++) ids.push((await run({ ops: [] })).run_id);
  expect((await run({ ops: [] })).error.message).toContain('nothing ran');
  finish.mockRestore();
  await eventually(async () => expect(statusOf(await run({ ops: [] }))).toBe('success'));
  for (const id of ids) expect((await fetch(id)).output).toHaveLength(output.length);
});

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { afterAll, expect, it } from 'vitest';
import { LEASE_MS } from '../../../src/server/store/postgres.ts';
import { relay, testDatabase } from '../../support/postgres.ts';

const database = await testDatabase();
let effects = 0;

async function startReplica() {
  const child = fork('tests/server/store/replica.ts', [database.url], { execArgv: ['--import', 'tsx'] });
  const [url] = await once(child, 'message');
  child.on('message', () => effects++);
  return { child, url };
}

// They start together, so they also race to make the tables.
const replicas = await Promise.all([startReplica(), startReplica()]);
const balancer = await relay(...replicas.map(({ url }) => url));
afterAll(() => {
  balancer.close();
  for (const { child } of replicas) child.kill();
  return database.close();
});

async function connect(url) {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  return async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
}

/** Gives the replica in which the next Run has its effect. */
const nextEffect = () => Promise.race(replicas.map((replica) => once(replica.child, 'message').then(() => replica)));

it('runs fifty twins once behind one address, also when the Run outlasts a lease', async () => {
  const call = await connect(balancer.url);
  const running = nextEffect();
  const twins = Promise.all(Array.from({ length: 50 }, () => call('run', { ops: ['read'], idempotency_key: 'twins' })));
  const { child } = await running;
  await sleep(LEASE_MS + 200);
  child.send('end');
  const answers = await twins;
  expect([answers[0].outcome.ok, answers, effects]).toEqual([true, Array(50).fill(answers[0]), 1]);
  for (const { url } of replicas) {
    expect(await (await connect(url))('fetch', { run_id: answers[0].run_id })).toEqual(answers[0]);
  }
});

it('tells a retry that the outcome is unknown when a process is killed in mid-Run', async () => {
  const [doomed, survivor] = await Promise.all(replicas.map(({ url }) => connect(url)));
  const request = { ops: ['wipe'], idempotency_key: 'killed' };
  const [before, running] = [effects, nextEffect()];
  const first = doomed('run', request).catch(() => 'no answer');
  (await running).child.kill('SIGKILL');

  const retry = await survivor('run', request);
  expect(retry.outcome).toEqual({
    ok: false,
    status: 'partial',
    error: expect.stringMatching(/outcome .* is unknown/),
  });
  expect([await survivor('run', request), await survivor('fetch', { run_id: retry.run_id })]).toEqual([retry, retry]);
  expect((await survivor('run', { ...request, ops: [] })).error.kind).toBe('idempotency_conflict');
  expect([await first, effects - before]).toEqual(['no answer', 1]);
});

import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { afterAll, describe, expect, it } from 'vitest';
import { endpointTarget, newFailures, runVectors } from '../../src/conformance/index.ts';
import { startShop, startStockroom } from '../support/recipes.ts';
import { statusOf } from './toy-session.ts';

const [shop, stockroom] = await Promise.all([
  startShop({ replicas: 2, allowOrigin: 'http://localhost:4321' }),
  startStockroom(),
]);
afterAll(() => Promise.all([shop.stop(), stockroom.stop()]));

async function signIn(url, token) {
  const client = new Client({ name: 'test', version: '1' });
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
  return { client, call };
}

describe('the SQL recipe', async () => {
  const [clerk, clerkElsewhere, manager] = await Promise.all([
    signIn(shop.urls[0], 'clerk-token'),
    signIn(shop.urls[1], 'clerk-token'),
    signIn(shop.urls[1], 'manager-token'),
  ]);
  const rowsOf = async (item) => (await shop.query(`select from orders where item = '${item}'`)).length;
  const add = (item, amount = 1) => `insert into orders (item, amount) values ('${item}', ${amount})`;

  it('serves its own tool beside the Language, to bearers alone', async () => {
    const { tools } = await clerk.client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['opening_hours', 'run_sql', 'trace_sql']));
    expect((await clerk.client.callTool({ name: 'opening_hours' })).content[0].text).toBe('09:00 to 17:00');
    expect((await clerk.call('pilotage_manifest')).languages[0].retention).toBe('P7D');
    for (const token of [undefined, 'wrong'])
      await expect(signIn(shop.url, token)).rejects.toMatchObject({ code: 401 });
    const { headers } = await fetch(shop.url, { method: 'OPTIONS', headers: { origin: 'http://localhost:4321' } });
    expect(headers.get('access-control-allow-origin')).toBe('http://localhost:4321');
  });

  it('validates on one replica and runs on the other, once for a key', async () => {
    const sql = `${add('a; b')};\n SELECT sum(amount) FROM orders WHERE item = 'a; b';`;
    const { plan, catalog_version } = await clerk.call('validate_sql', { sql });
    expect([plan.max_risk, plan.steps.map(({ risk }) => risk)]).toEqual(['add', ['add', 'read']]);
    const request = { sql, idempotency_key: 'once', expected_catalog_version: catalog_version };
    const [first, twin] = await Promise.all([clerkElsewhere, clerk].map(({ call }) => call('run_sql', request)));
    expect([first.output, twin, await rowsOf('a; b')]).toEqual([[{ sum: '1' }], first, 1]);
    expect(await clerk.call('trace_sql', { run_id: first.run_id })).toEqual(first);
    expect(statusOf(await manager.call('trace_sql', { run_id: first.run_id }))).toBe('not_found');
  });

  it.each(['1234567890123456.78', '1.000000000000000001', '1e-400'])('refuses to round %s', async (number) => {
    const body = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"run_sql","arguments":{"input":${number}}}}`;
    const reply = await fetch(shop.url, { method: 'POST', headers: { authorization: 'Bearer clerk-token' }, body });
    expect(await reply.json()).toMatchObject({ id: 1, error: { message: expect.stringContaining('as a string') } });
  });

  it('rolls back a test run, and a Run that fails', async () => {
    const tried = await clerk.call('run_sql', { sql: add('tried'), test_run: true });
    const failed = await clerk.call('run_sql', { sql: `${add('failed')}; ${add('failed', 0)}` });
    expect([tried.output, statusOf(failed), failed.trace.steps.map(statusOf)]).toEqual([
      1,
      'rolled_back',
      ['success', 'error'],
    ]);
    expect([await rowsOf('tried'), await rowsOf('failed')]).toEqual([0, 0]);
  });

  it('shows a table only to those who may see it', async () => {
    const read = ({ call }, table) => call('validate_sql', { sql: `select * from ${table}` });
    expect([await read(clerk, 'wages'), (await read(manager, 'wages')).valid]).toEqual([
      await read(clerk, 'wagon'),
      true,
    ]);
    for (const table of ['users', 'pilotage_runs']) expect((await read(manager, table)).valid).toBe(false);
  });

  it('gives no rights to a user whose role PostgreSQL would read as another', async () => {
    const longest = `shop_${'x'.repeat(58)}`;
    await shop.query(`do $$ begin create role ${longest}; exception when duplicate_object then null; end $$`);
    await shop.query(`grant select on wages to ${longest}`);
    const [{ login }] = await shop.query('select session_user as login');
    const statuses = [];
    for (const [id, role] of [longest, `${longest}y`, 'none', '', login].entries()) {
      await shop.query(`insert into users values (sha256('token-${id}'), 'user-${id}', '${role}')`);
      const { call } = await signIn(shop.url, `token-${id}`);
      statuses.push(statusOf(await call('run_sql', { sql: 'select * from wages' })));
    }
    expect(statuses).toEqual(['success', 'internal', 'internal', 'internal', 'internal']);
  });

  it('breaks no rule that the harness can judge', async () => {
    const bearer = (token) => ({ authorization: `Bearer ${token}` });
    const binding = {
      name: 'shop',
      language: 'shop-sql/1',
      hidden: { id: 'wages', nearMiss: { program: 'select * from wagez' } },
      otherCaller: bearer('manager-token'),
      programs: {
        valid: { program: add('probe'), steps: [{ id: 'stmt-1', calls: 'orders' }] },
        invalid: { program: `${add('probe')}; select from` },
        unknownName: { program: 'select * from ordres' },
        pathological: { program: 'select * from orders;'.repeat(21) },
      },
      state: () => shop.query('select * from orders'),
    };
    const report = await runVectors({
      servers: [endpointTarget(shop.url, { binding, headers: bearer('clerk-token') })],
    });
    expect([newFailures(report), report.requirements.filter(({ status }) => status === 'failed')]).toEqual([[], []]);
    expect(report.requirements.find(({ id }) => id === 'idempotent-replay').status).toBe('passed');
  });

  it.each([
    ['', 'unknown_name'],
    [5, 'unknown_name'],
    ['select amuont from orders', 'unknown_name'],
    ['select now() from orders', 'unknown_name'],
    ['select * from orders, wages', 'unknown_name'],
    ["select * from orders where item = 'open", 'unknown_name'],
    ['select * from orders where', 'constraint'],
    ["select * from orders where item = '\0'", 'unknown_name'],
    ['delete from orders', 'constraint'],
  ])('refuses %j from the clerk', async (sql, code) => {
    expect((await clerk.call('run_sql', { sql })).diagnostics).toMatchObject([{ code }]);
  });
});

it('the tutorial shows a part to managers alone, and refuses what is past its bound', async () => {
  const [anyone, manager] = await Promise.all([signIn(stockroom.url), signIn(stockroom.url, 'manager-token')]);
  const take = ({ call }, part, times = 1) =>
    call('validate_moves', { moves: Array(times).fill({ take: part, count: 1 }) });
  expect([(await take(manager, 'keys')).valid, await take(anyone, 'keys')]).toEqual([
    true,
    await take(anyone, 'nothing'),
  ]);
  expect(statusOf(await take(anyone, 'bolts', 51))).toBe('bounds_exceeded');
  await expect(signIn(stockroom.url, 'wrong')).rejects.toMatchObject({ code: 401 });
});

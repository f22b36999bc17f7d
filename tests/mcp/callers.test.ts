import { setTimeout as sleep } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler, McpServer as McpServer2 } from '@modelcontextprotocol/server';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createMcpServer, httpCarrier, mount, RawClient } from '../../src/mcp/index.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { ANONYMOUS, SUCCESS } from '../../src/server/index.ts';
import { MemoryStore } from '../../src/server/store/memory.ts';
import { statusOf } from '../server/toy-session.ts';
import { toyServer } from '../support/toy.ts';
import { listening } from './servers.ts';

const AUTH = { token: 't', clientId: 'one-app', scopes: [] };
const ada = { id: 'ada', roles: [] };
const newStore = () => new MemoryStore(() => undefined);

/** A toy server with a name of its own, on which only an admin sees `wipe`. */
function toy(overrides = {}) {
  const catalog = ({ roles }) => state.entries.filter(({ id }) => id !== 'wipe' || roles.includes('admin'));
  const { state, language, definition } = toyServer({ catalog, ...overrides });
  return { state, language, definition: { ...definition, name: crypto.randomUUID() } };
}

function mounted(Server, definition, options) {
  const server = new Server({ name: 'theirs', version: '1' });
  server.registerTool('own', {}, () => ({ content: [], structuredContent: { own: true } }));
  mount(server, definition, options);
  return server;
}

/** Serves with SDK 1, with a server for each Session or for each request. */
function sdk1(make, { sessions = false, auth } = {}) {
  const open = new Map();
  return listening(async (request, response) => {
    let transport = open.get(request.headers['mcp-session-id']);
    if (!transport) {
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: sessions ? () => crypto.randomUUID() : undefined,
        onsessioninitialized: (id) => open.set(id, transport),
      });
      await make().connect(transport);
    }
    await transport.handleRequest(Object.assign(request, { auth }), response);
  });
}

function sdk2(make, { auth } = {}) {
  const handler = createMcpHandler(make, { legacy: 'reject' });
  return listening(async (request, response) => {
    const { method, headers } = request;
    const asked = new Request('http://localhost/', { method, headers, body: (await text(request)) || undefined });
    const reply = await handler.fetch(asked, { authInfo: auth });
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
}

async function own(definition, options) {
  const server = await serveHttp(definition, { port: 0, ...options });
  onTestFinished(() => server.close());
  return server.url;
}

async function connect(url, era, headers = {}) {
  const client = new RawClient(httpCarrier(new URL(await url), { headers }), { name: 'test' });
  await client.open(era);
  return async (name, args = {}) => {
    const { response } = await client.callTool(name, args);
    return response.result?.structuredContent ?? response;
  };
}

const MOUNTS = {
  'mount in a Session': (make, auth) => connect(sdk1(() => mounted(McpServer, ...make()), { sessions: true, auth })),
  'mount for each request': (make, auth) => connect(sdk1(() => mounted(McpServer, ...make()), { auth })),
  'mount on SDK 2': (make, auth) =>
    connect(
      sdk2(() => mounted(McpServer2, ...make()), { auth }),
      'stateless',
    ),
};
const WAYS = {
  ...MOUNTS,
  'serveHttp in a Session': (make) => connect(own(...make()), 'session'),
  'serveHttp without Sessions': (make) => connect(own(make()[0], { ...make()[1], stateless: true }), 'stateless'),
};

describe.each(Object.entries(MOUNTS))('%s', (_, serve) => {
  it('refuses a verified user whom it cannot name, and leaves the server its own tools', async () => {
    const [{ definition, state }, onError] = [toy(), vi.fn()];
    const call = await serve(() => [definition, { onError }], AUTH);
    expect((await call('run', { ops: ['read'] })).error.message).toContain('"identify"');
    expect([await call('own'), state.ran, onError.mock.calls.length > 0]).toEqual([{ own: true }, [], true]);
    for (const options of [{ caller: ada }, { identify: ({ authInfo }) => ({ id: authInfo.token, roles: [] }) }]) {
      const named = await serve(() => [definition, options], AUTH);
      expect(statusOf(await named('run', { ops: ['read'] }))).toBe('success');
    }
  });

  it.each([false, true])('runs a key once when all is made inside the listener (store: %s)', async (isStored) => {
    const [{ definition, language, state }, store] = [toy(), newStore()];
    const forward = () => new Proxy(store, { get: (_, name) => store[name]?.bind?.(store) });
    let count = 0;
    const call = await serve(() => [
      { ...definition, open: () => [{ ...language }] },
      { caller: ada, limits: { runMs: 5000 + count++ }, callers: 1, store: isStored ? forward() : undefined },
    ]);
    const ids = new Set();
    for (let times = 0; times < 10; times++)
      ids.add((await call('run', { ops: ['read'], idempotency_key: 'k' })).run_id);
    expect([[...ids], state.ran]).toEqual([[expect.any(String)], ['read']]);
  });
});

describe.each(Object.entries(WAYS))('%s', (_, serve) => {
  it.each([false, true])('reads roles at each request, and keeps keys and promotions (store: %s)', async (isStored) => {
    const { definition, state } = toy();
    const open = vi.spyOn(definition, 'open');
    const caller = { id: 'ada', roles: ['admin'] };
    const options = { identify: () => caller, store: isStored ? newStore() : undefined };
    const call = await serve(() => [definition, options]);
    const wipe = { ops: ['wipe'], idempotency_key: 'k' };
    const list = () => call('pilotage_catalog', { language: 'toy/1', verb: 'list' });
    const first = await call('run', wipe);
    const [risky, calm] = [await call('save', { ops: ['wipe'] }), await call('save', { ops: ['read'] })];
    const opened = open.mock.calls.length;

    caller.roles.push('other');
    expect(await call('run', wipe)).toEqual(first);

    caller.roles.shift();
    const since = { language: 'toy/1', verb: 'changed_since', catalog_version: calm.catalog_version };
    const answers = [
      await call('run', wipe),
      await call('run', { ops: ['wipe'] }),
      await call('run', { program_ref: risky.ref }),
      await call('run', { program_ref: calm.ref }),
    ];
    expect(answers.map(statusOf)).toEqual(['idempotency_conflict', 'validation_error', 'not_found', 'success']);
    expect((await list()).items.map(({ id }) => id)).toEqual([calm.ref, 'read']);
    const seen = [answers, await call('fetch', { run_id: first.run_id }), await call('pilotage_catalog', since)];
    expect(JSON.stringify(seen)).not.toContain('wipe');

    caller.roles.push('admin');
    expect([await call('run', wipe), state.ran, open.mock.calls.length]).toEqual([first, ['wipe', 'read'], opened]);
    expect(statusOf(await call('run', { program_ref: risky.ref }))).toBe('success');
  });

  it('opens again for other roles if open has read them, with the same keys', async () => {
    const { definition, language, state } = toy();
    const open = (caller) => [{ ...language, catalog: () => language.catalog(caller) }];
    let roles = ['admin'];
    const made = [{ ...definition, open }, { identify: () => ({ id: 'ada', roles }) }];
    const call = await serve(() => made);
    const first = await call('run', { ops: ['wipe'], idempotency_key: 'k' });
    roles = ['admin', 'other'];
    expect(await call('run', { ops: ['wipe'], idempotency_key: 'k' })).toEqual(first);
    roles = [];
    expect([statusOf(await call('run', { ops: ['wipe'] })), state.ran]).toEqual(['validation_error', ['wipe']]);
  });

  it('refuses a caller from identify that could be several users', async () => {
    const { definition, state } = toy();
    let caller = ANONYMOUS;
    const call = await serve(() => [definition, { identify: () => caller, ...quietly(_) }]);
    const ids = [undefined, '', ' ', 7, 'undefined', 'anonymous', 'a\ud800'];
    for (caller of [...ids.map((id) => ({ id, roles: [] })), 'ada', { id: 'a' }, { id: 'a', roles: 'admin' }]) {
      expect((await call('run', { ops: ['read'] })).error.message).toContain('"identify" returned');
    }
    caller = ANONYMOUS;
    expect([statusOf(await call('run', { ops: ['read'] })), state.ran]).toEqual(['success', ['read']]);
  });
});

function quietly(way) {
  const onError = () => undefined;
  return way in MOUNTS ? { onError } : { session: { onError } };
}

it('does not serve one definition with the Language of another that has its name', async () => {
  const tenants = [toy(), toy()];
  for (const { definition } of tenants) {
    const call = await MOUNTS['mount for each request'](() => [{ ...definition, name: 'tenant' }]);
    await call('run', { ops: ['read'] });
  }
  expect(tenants.map(({ state }) => state.ran)).toEqual([['read'], ['read']]);
});

it('gives back the memory of a definition that lasted for one request', async () => {
  const { definition, language } = toy({ installedBytes: () => 1000 });
  const make = () => [{ ...definition, open: () => [language] }, { limits: { installedBytes: 30_000 } }];
  const call = await MOUNTS['mount for each request'](make);
  for (let times = 0; times < 30; times++) expect((await call('save', { ops: ['read'] })).ref).toBe('mine');
});

it('refuses credentials that nothing names, where callers would share state', async () => {
  const { definition } = toy();
  const url = sdk1(() => mounted(McpServer, definition, { onError: () => undefined }));
  const call = await connect(url, 'session', { authorization: 'Bearer ada' });
  expect((await call('run', { ops: ['read'] })).error.message).toContain('"identify"');
});

it('holds createMcpServer to the same rules', async () => {
  const { definition, state } = toy();
  const make = () => createMcpServer(definition, { onError: () => undefined });
  const [verified, anonymous] = [await connect(sdk1(make, { auth: AUTH })), await connect(sdk1(make))];
  const request = { ops: ['read'], idempotency_key: 'k' };
  expect((await verified('run', request)).error.message).toContain('"caller"');
  expect([await anonymous('run', request), state.ran]).toEqual([await anonymous('run', request), ['read']]);
});

it('does not end an HTTP Session in the middle of a Run', async () => {
  const run = vi.fn(() => sleep(900, { outcome: SUCCESS }));
  const call = await connect(own(toy({ run }).definition, { idleMs: 600 }), 'session');
  const request = { ops: [], idempotency_key: 'k' };
  const first = await call('run', request);
  expect([statusOf(first), await call('run', request), run.mock.calls.length]).toEqual(['success', first, 1]);
});

it.each([
  ['stateless', { stateless: true }, {}, 500],
  ['session', { store: new MemoryStore() }, {}, 500],
  ['session', { stateless: true }, {}, undefined],
  ['stateless', { stateless: true }, { caller: ANONYMOUS }, undefined],
])(
  'has serveHttp refuse credentials only where it would merge users: %s, %#',
  async (era, options, session, status) => {
    const definition = { ...toyServer().definition, state: 'shared' };
    const server = await serveHttp(definition, { port: 0, ...options, session: { ...session, onError() {} } });
    onTestFinished(server.close);
    const opening = await new RawClient(httpCarrier(server.url, { headers: { authorization: 'Bearer ada' } })).open(
      era,
    );
    expect(opening.status).toBe(status);
    if (status) expect(opening.response.error.message).toContain('"identify"');
  },
);

it.each(['cookie', 'x-api-key', 'x-forwarded-user', 'x-auth-token'])('takes %s for credentials too', async (name) => {
  const server = await serveHttp(toyServer().definition, { port: 0, stateless: true, session: { onError() {} } });
  onTestFinished(server.close);
  const opening = await new RawClient(httpCarrier(server.url, { headers: { [name]: 'ada' } })).open('stateless');
  expect(opening.response.error.message).toContain('"identify"');
});

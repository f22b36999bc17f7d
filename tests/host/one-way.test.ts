import { afterEach, describe, expect, it, vi } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { REMEMBERED_KEYS } from '../../src/host/sent-keys.ts';
import { connectHost, httpCarrier, httpTransport, serveInMemory } from '../../src/mcp/index.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { hashText } from '../../src/protocol/hash.ts';
import { requestIdentity } from '../../src/protocol/run-options.ts';
import { DEFAULT_LIMITS } from '../../src/server/index.ts';
import { LIGHT } from '../mcp/servers.ts';
import { RISKY, SAFE, toyServer } from '../support/toy.ts';

/** Connects the Host through a port. `hear` sees each tool call first, and `edit` may change a result or drop it. */
async function open(definition, { hear = () => {}, edit = () => {}, ...options } = {}) {
  const port = serveInMemory(definition);
  const calls = new Map();
  const host = await connectHost(
    {
      send(text) {
        const { id, method, params } = JSON.parse(text);
        if (method === 'tools/call') hear(calls.set(id, params).get(id));
        port.send(text);
      },
      listen: (onText) =>
        port.listen((text) => {
          const message = JSON.parse(text);
          if (edit(calls.get(message.id)?.name, message.result) !== 'drop') onText(JSON.stringify(message));
        }),
      close: () => port.close(),
    },
    options,
  );
  return { host, sent: (tool) => [...calls.values()].filter(({ name }) => name === tool).map((it) => it.arguments) };
}

const retaining = (retention) => (tool, result) => {
  if (tool === 'pilotage_manifest') result.structuredContent.languages[0].retention = retention;
};

/** The three methods, each asked for a Run of the toy Language. */
const METHODS = Object.entries({
  run: (host, { ops, idempotency_key: idempotencyKey, expected_catalog_version: catalogVersion }, ...more) =>
    host.language().run({ program: ops, idempotencyKey, catalogVersion }, ...more),
  dispatch: (host, ...call) => host.dispatch('run', ...call),
  callTool: (host, ...call) => host.callTool('run', ...call),
});

afterEach(() => vi.useRealTimers());

describe.each(METHODS)('%s', (_, send) => {
  it.each([[{ testRun: true }], [{ test_run: true }], [true], [undefined, { testRun: true }]])(
    'refuses %j after the arguments',
    async (...more) => {
      const { definition, state } = toyServer();
      const answer = await send((await open(definition)).host, { ops: ['read'] }, ...more);
      expect([JSON.stringify(answer), state.ran]).toEqual([expect.stringContaining('Nothing was sent'), []]);
    },
  );

  it('refuses options that it would not see', async () => {
    const { definition, state } = toyServer();
    const { host } = await open(definition);
    await send(host, { ops: ['read'] }, new Map([['testRun', true]]));
    await host.language().run(Object.assign(Object.create({ testRun: true }), { program: ['read'] }));
    for (const method of ['callTool', 'dispatch'])
      await host[method]('run', Object.assign(Object.create({ test_run: true }), { ops: ['read'] }));
    expect(state.ran).toEqual([]);
  });

  const turn = (state, hints) => {
    state.entries = [{ ...state.entries[0], risk: hints.readOnly ? 'safe' : 'risky', risk_hints: hints }];
  };

  it('runs nothing unasked when an entry turns destructive after validation', async () => {
    const { definition, state } = toyServer();
    const { host, sent } = await open(definition, { hear: ({ name }) => name === 'run' && turn(state, RISKY) });
    await send(host, { ops: ['read'] });
    expect([sent('run').length, state.ran]).toEqual([1, []]);
  });

  it('runs nothing unasked when the entry turns during the Server’s own check', async () => {
    let checks = 0;
    const { definition, state } = toyServer({
      async check(ops) {
        if (++checks === 2) turn(state, RISKY);
        return { diagnostics: [], program: ops };
      },
    });
    const { host, sent } = await open(definition);
    await send(host, { ops: ['read'] });
    expect([sent('run').length, state.ran]).toEqual([1, []]);
  });

  it('lets no held token run a program in a catalog that the gate has not seen', async () => {
    const { definition, state } = toyServer();
    const { host, sent } = await open(definition, { hear: ({ name }) => name === 'run' && turn(state, RISKY) });
    turn(state, RISKY);
    const { value } = await host.language().validate(['read']);
    turn(state, SAFE);
    await send(host, { ops: ['read'], expected_catalog_version: value.catalog_version });
    expect([sent('run').length, state.ran]).toEqual([1, []]);
  });

  it('sends no key again to a Server that declares no retention, but frees the key of a refusal', async () => {
    const { definition, state } = toyServer();
    const { host, sent } = await open(definition, { edit: retaining('none') });
    const args = { ops: ['read'], idempotency_key: 'k' };
    await send(host, { ...args, expected_catalog_version: 'old' });
    await Promise.all([send(host, args), send(host, args)]);
    expect(JSON.stringify(await send(host, args))).toContain('does not keep keys');
    expect([sent('run').length, state.ran]).toEqual([2, ['read']]);
  });

  it('sends a key again within its retention, and not at its end', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const { host, sent } = await open(toyServer().definition, { edit: retaining('PT1H') });
    for (const minutes of [0, 50, 9]) {
      vi.setSystemTime(Date.now() + minutes * 60_000);
      await send(host, { ops: ['read'], idempotency_key: 'k' });
    }
    expect(sent('run')).toHaveLength(2);
  });

  it('refuses a new key when its memory is full, and still replays the old', async () => {
    const { definition, state } = toyServer();
    const { host } = await open(definition, { rememberedKeys: 2 });
    const answers = [];
    for (const key of ['a', 'b', 'c', 'a']) answers.push(await send(host, { ops: ['read'], idempotency_key: key }));
    expect(JSON.stringify(answers[2])).toContain('limit of 2 idempotency keys');
    expect([answers[3], state.ran.length]).toEqual([answers[0], 2]);
  });
});

it.each([{ testRun: true }, { dry_run: true }, { testrun: true }, { test_run: 'true' }, { test_time: 22 }])(
  'callTool refuses the argument %j',
  async (more) => {
    const { host, sent } = await open(harborview);
    const { message } = await host.callTool('run_flow', { flow: LIGHT, mode: 'immediate', ...more });
    expect([message, sent('run_flow')]).toEqual([expect.stringContaining(Object.keys(more)[0]), []]);
  },
);

it.each([
  ['session', 'k', 'repeat this call'],
  ['none', 'k', 'could run a second time'],
  ['session', undefined, 'could run a second time'],
])('after a lost answer, with retention %s and the key %s, a model is told: %s', async (retention, key, words) => {
  const edit = (tool, result) => (tool === 'run' ? 'drop' : retaining(retention)(tool, result));
  const { host } = await open(toyServer().definition, { edit, timeoutMs: 500 });
  expect((await host.dispatch('run', { ops: ['read'], idempotency_key: key })).content[0].text).toContain(words);
});

it('gates an execute tool that has appeared with no notification', async () => {
  const { definition, state } = toyServer();
  let isHidden = true;
  function edit(tool, result) {
    if (isHidden && tool === 'pilotage_manifest') delete result.structuredContent.languages[0].loop.execute;
    if (isHidden && result.tools) result.tools = result.tools.filter(({ name }) => name !== 'run');
  }
  const { host } = await open(definition, { edit });
  isHidden = false;
  expect([(await host.callTool('run', { ops: ['wipe'] })).type, state.ran]).toEqual(['denied', []]);
});

it('runs no key of a large batch again after its Session has ended, and goes on with new keys', async () => {
  const { definition, state } = toyServer();
  const server = await serveHttp(definition, { port: 0 });
  const transport = httpTransport(server.url);
  const host = await connectHost(transport, { era: 'session' });
  const run = (key) => host.language().run({ program: ['read'], idempotencyKey: `${key}` });
  const batch = () => Promise.all(Array.from({ length: 257 }, (_, key) => run(key)));
  try {
    await batch();
    await fetch(server.url, { method: 'DELETE', headers: { 'mcp-session-id': transport.sessionId } });
    expect(
      new Set((await batch()).map(({ message }) => /Session in which it was sent has ended/.test(message))),
    ).toEqual(new Set([true]));
    expect([(await run('new')).status, state.ran.length]).toEqual(['success', 258]);
  } finally {
    await host.close();
    await server.close();
  }
  expect(REMEMBERED_KEYS).toBeGreaterThanOrEqual(DEFAULT_LIMITS.idempotencyKeys);
});

it('knows a request by the hash that stores hold', () => {
  const text = '{"input":{"a":1,"b":2},"mode":"immediate","name":"toy/1","program":["read"],"testRun":false}';
  const request = { program: ['read'], input: { b: 2, a: 1 }, mode: 'immediate', testRun: false, store: true };
  expect(requestIdentity('toy/1', request, undefined)).toBe(hashText(text, 32));
});

it.each([{ aprove: () => true }, { timeoutMs: Infinity }, { timeoutMs: 0 }, { era: 'new' }, { approve: true }])(
  'connectHost refuses %o by name',
  async (options) => {
    await expect(connectHost(serveInMemory(harborview), options)).rejects.toThrow(Object.keys(options)[0]);
  },
);

it('takes undefined for the default, and refuses headers that would be lost', async () => {
  const { host } = await open(harborview, { timeoutMs: undefined, approve: undefined, rememberedKeys: undefined });
  expect((await host.language().run({ program: LIGHT, driftRetries: undefined })).status).toBe('success');
  expect(() => httpTransport('http://127.0.0.1/mcp', { headers: { a: 'b' } })).toThrow('"headers"');
  expect(() => httpCarrier('http://127.0.0.1/mcp', { timeout: 5 })).toThrow('Did you mean "timeoutMs"?');
});

describe.each(METHODS)('%s, with values that are not plain JSON', (_, send) => {
  it('sends a value as its toJSON writes it', async () => {
    const { host, sent } = await open(toyServer().definition);
    class Op {
      toJSON() {
        return 'read';
      }
    }
    await send(host, { ops: [new Op()] });
    expect(sent('run').map(({ ops }) => ops)).toEqual([['read']]);
  });

  it.each([new Set([1]), new Map(), () => 1])('refuses %o by name', async (ids) => {
    const { host, sent } = await open(toyServer().definition);
    const answer = await send(host, { ops: [{ ids }] });
    expect([JSON.stringify(answer), sent('check')]).toEqual([expect.stringMatching(/ids.*Nothing was sent/), []]);
  });
});

import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { describe, expect, it } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { connectHost, mount, serveInMemory, tapPort } from '../../src/mcp/index.ts';
import { failure } from '../../src/server/index.ts';
import { LIGHT, slowServer } from '../mcp/servers.ts';
import { toyServer } from '../support/toy.ts';

const UNLOCK = { steps: [{ id: 'a', do: 'call', device: 'lock.dock_door', action: 'unlock' }] };

async function open(definition, options = {}) {
  const calls = [];
  const port = tapPort(serveInMemory(definition), (way, text) => way === 'sent' && calls.push(JSON.parse(text).params));
  const host = await connectHost(port, options);
  return { host, sent: (tool) => calls.filter((call) => call?.name === tool).map((call) => call.arguments) };
}

describe('dispatch', () => {
  it('takes an execute call through the loop, with its token and a trace, and recovers from drift', async () => {
    const { host, sent } = await open(harborview);
    const given = {
      flow: LIGHT,
      mode: 'immediate',
      trace_level: 'none',
      expected_catalog_version: 'old',
      input: null,
      program_ref: '',
    };
    const events = [];
    const result = await host.dispatch('run_flow', given, { onEvent: (event) => events.push(event) });
    expect([result.isError, result.structuredContent.outcome.ok]).toEqual([false, true]);
    expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
    const { catalog_version } = events[0].validation;
    expect(sent('run_flow')[1]).toEqual({
      flow: LIGHT,
      mode: 'immediate',
      trace_level: 'summary',
      expected_catalog_version: catalog_version,
    });
    expect(events.at(-1).arguments).toEqual(sent('run_flow')[1]);
  });

  it('keeps a test run a test run, and runs a ref', async () => {
    const { host, sent } = await open(harborview);
    const isLit = async () => (await host.dispatch('world_status')).structuredContent.devices[0].state.on;
    await host.dispatch('run_flow', {
      flow: JSON.stringify(LIGHT),
      mode: 'immediate',
      test_run: true,
      test_time: '22:00',
    });
    expect([await isLit(), sent('run_flow')[0].test_time]).toEqual([false, '22:00']);
    const { ref } = (await host.dispatch('promote_flow', { flow: LIGHT, name: 'light' })).structuredContent;
    await host.dispatch('run_flow', { program_ref: ref, mode: 'immediate' });
    expect(await isLit()).toBe(true);
  });

  it.each([
    [{ flow: UNLOCK }, true, 'denied'],
    [{ flow: { steps: [{ ...LIGHT.steps[0], device: 'light.loby' }] } }, false, 'light.lobby'],
    [{ flow: LIGHT, testRun: true }, true, 'Did you mean \\"test_run\\"?'],
    [{ flow: LIGHT, dry: true }, true, 'It takes'],
    [{ flow: LIGHT, test_run: 'true' }, true, 'true or false'],
    [{ flow: LIGHT, mode: undefined }, true, 'deploy'],
    [{ flow: LIGHT, trace_level: 'all' }, true, 'summary'],
    [{ flow: LIGHT, program_ref: 'x' }, true, 'exactly one'],
    [{ program_ref: 'x' }, true, 'not_found'],
  ])('sends nothing for %j, and tells the model why', async (args, isError, words) => {
    const { host, sent } = await open(harborview);
    const result = await host.dispatch('run_flow', { mode: 'immediate', ...args });
    expect([result.isError, result.content[0].text, sent('run_flow')]).toEqual([
      isError,
      expect.stringContaining(words),
      [],
    ]);
  });

  it('says when it cannot know whether a program ran', async () => {
    const { host } = await open(slowServer().definition, { timeoutMs: 1000 });
    const result = await host.dispatch('run', { ops: ['read'] });
    expect([result.isError, result.content[0].text]).toEqual([true, expect.stringContaining('not known whether')]);
  });

  it('passes other tools through untouched, and callTool reads their text', async () => {
    const plain = { content: [{ type: 'text', text: 'Hello' }], _meta: { a: 1 } };
    const server = new McpServer({ name: 'theirs', version: '1' });
    server.registerTool('greet', {}, () => plain);
    server.registerTool('sulk', {}, () => ({ ...plain, isError: true }));
    mount(server, harborview);
    const [near, far] = InMemoryTransport.createLinkedPair();
    await server.connect(far);
    const host = await connectHost(near);
    expect([await host.dispatch('greet'), await host.dispatch('sulk', {})]).toEqual([
      plain,
      { ...plain, isError: true },
    ]);
    expect(await host.dispatch('nope')).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('greet') }],
    });
    for (const args of ['{}', '', null]) expect(await host.dispatch('greet', args)).toEqual(plain);
    for (const args of ['{"a":', '[]', 5]) expect((await host.dispatch('greet', args)).isError).toBe(true);
    const asText = await host.dispatch('run_flow', JSON.stringify({ flow: UNLOCK, mode: 'immediate' }));
    expect(asText.structuredContent.denied).toBe(true);
    expect(await host.callTool('greet')).toEqual({ type: 'result', value: { content: plain.content } });
    expect(await host.callTool('sulk')).toMatchObject({ type: 'request-error', message: 'Hello' });
  });
});

it.each([
  [{ test_run: true }, '"testRun"'],
  [{ idempotency_key: 'k' }, '"idempotencyKey"'],
  [{ expected_catalog_version: 'v' }, '"catalogVersion"'],
  [{ dryRun: true }, 'dryRun'],
  [{ testRun: 0 }, 'true or false'],
  [{ ownArguments: { flow: UNLOCK } }, 'own arguments'],
])('refuses to run with %j', async (options, words) => {
  const { host, sent } = await open(harborview);
  const report = await host.language().run({ program: LIGHT, ...options });
  expect([report.kind, report.message, sent('run_flow')]).toEqual([
    'invalid_request',
    expect.stringContaining(words),
    [],
  ]);
  expect((await host.language().catalog({ tags: 'x' })).message).toContain('Did you mean "tag"?');
});

it('gets the replay of a keyed Run whose program is no longer valid, and sends no other invalid one', async () => {
  const { definition, state } = toyServer();
  const { host, sent } = await open(definition);
  const run = (program, idempotencyKey) => host.language().run({ program, idempotencyKey });
  const first = await run(['read'], 'k');
  state.entries = state.entries.slice(1);
  expect(await run(['read'], 'k')).toEqual(first);
  expect((await host.dispatch('run', { ops: ['read'], idempotency_key: 'k' })).structuredContent).toEqual(
    first.response,
  );
  expect([(await run(['read'], 'other')).type, (await run(['read', 'read'], 'k')).type]).toEqual([
    'invalid',
    'invalid',
  ]);
  expect([state.ran, sent('run').length]).toEqual([['read'], 3]);
});

it('warns a model that a keyed call which another Host sent may have run', async () => {
  const { host } = await open(toyServer().definition);
  const note = async (more) => (await host.dispatch('run', { ops: ['gone'], ...more })).content[1].text;
  expect(await note({ idempotency_key: 'k' })).toContain('may have run');
  expect(await note({})).not.toContain('may have run');
});

it('reads a status of the Engine’s own as partial, since it may have had effects', async () => {
  const { definition } = toyServer({ run: () => ({ outcome: failure('undone', 'No.') }) });
  const { response, status } = await (await open(definition)).host.language().run({ program: ['read'] });
  expect([status, response.outcome.status]).toEqual(['partial', 'undone']);
});

import { Client as Client2, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ElicitRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, it, vi } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { logbook } from '../../src/engines/logbook/index.ts';
import { connectHost, createMcpServer, httpTransport, mount } from '../../src/mcp/index.ts';
import { EXTENSION_KEY } from '../../src/protocol/constants.ts';
import { LIGHT, listening, slowServer, statelessOnly } from './servers.ts';

const says = (text) => ({ content: [{ type: 'text', text }] });
const names = async (client) => (await client.listTools()).tools.map(({ name }) => name);
const theirs = () => new McpServer({ name: 'theirs', version: '1' }, { instructions: 'Be kind.' });

async function clientOf(server, capabilities = {}) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '1' }, { capabilities });
  await server.connect(far);
  await client.connect(near);
  return client;
}

it('leaves a server its tools, resources and instructions, whenever they were registered', async () => {
  const server = theirs();
  server.registerTool('before', {}, () => says('1'));
  mount(server, harborview);
  server.registerTool('after', {}, () => ({ ...says('2'), isError: true }));
  server.registerResource('note', 'notes://a', {}, ({ href }) => ({ contents: [{ uri: href, text: 'a' }] }));
  const client = await clientOf(server);
  server.registerTool('late', {}, () => says('3'));

  expect(await names(client)).toEqual(
    expect.arrayContaining(['pilotage_manifest', 'run_flow', 'before', 'after', 'late']),
  );
  expect(await client.callTool({ name: 'before' })).toEqual(says('1'));
  expect(await client.callTool({ name: 'after' })).toEqual({ ...says('2'), isError: true });
  const run = await client.callTool({ name: 'run_flow', arguments: { flow: LIGHT, mode: 'immediate' } });
  expect(run.structuredContent.outcome.ok).toBe(true);
  await expect(client.callTool({ name: 'nope' })).rejects.toMatchObject({ code: -32602 });
  await expect(client.callTool({ name: 'validate_flow' })).rejects.toMatchObject({ code: -32602 });
  await expect(client.listTools({ cursor: 'junk' })).rejects.toMatchObject({ code: -32602 });
  expect((await client.listResources()).resources).toHaveLength(7);
  expect((await client.readResource({ uri: 'notes://a' })).contents[0].text).toBe('a');
  expect((await client.readResource({ uri: 'pilotage://manifest' })).contents[0].text).toContain('buildingflow/1');
  expect(client.getInstructions()).toMatch(/^Be kind\.\n\n.*pilotage_manifest/s);
  expect(client.getServerVersion().name).toBe('theirs');
  expect(client.getServerCapabilities()).toMatchObject({
    tools: { listChanged: true },
    extensions: { [EXTENSION_KEY]: {} },
  });
});

it('refuses to mount twice or too late, and names a tool that both sides have', async () => {
  const server = theirs();
  mount(server, harborview);
  expect(() => mount(server, logbook)).toThrow('one manifest');
  server.registerTool('run_flow', {}, () => says('mine'));
  await expect(names(await clientOf(server))).rejects.toThrow('both have a tool "run_flow"');
  const connected = theirs();
  await clientOf(connected);
  expect(() => mount(connected, harborview)).toThrow('before connect');
});

it('keeps state by caller where a server lasts for one HTTP request', async () => {
  const identify = ({ headers }) => headers.has('authorization') && { id: headers.get('authorization'), roles: [] };
  const url = await listening(async (request, response) => {
    const server = theirs();
    server.registerTool('own', {}, () => says('1'));
    mount(server, harborview, { identify });
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    response.on('close', () => server.close());
    await server.connect(transport);
    await (request.method === 'POST' ? transport.handleRequest(request, response) : response.writeHead(405).end());
  });
  const [ada, bo] = await Promise.all(
    ['ada', 'bo'].map((authorization) => connectHost(httpTransport(url, { authorization }))),
  );
  expect([ada.manifest.languages[0].retention, (await ada.language().run({ program: LIGHT })).status]).toEqual([
    'none',
    'success',
  ]);
  const isLit = async (host) => (await host.callTool('world_status')).value.devices[0].state.on;
  expect([await isLit(ada), await isLit(bo)]).toEqual([true, false]);
  await expect(connectHost(httpTransport(url))).rejects.toThrow('not a Pilotage server');
});

it('leaves its own tools to a caller for whom Pilotage has no room', async () => {
  const definition = { ...harborview, name: 'crowded' };
  const as = (id) => {
    const server = theirs();
    server.registerTool('own', {}, () => says('1'));
    mount(server, definition, { caller: { id, roles: [] }, stateless: true, callers: 1 });
    return clientOf(server);
  };
  const [ada, bo] = [await as('ada'), await as('bo')];
  const status = async (client) => (await client.callTool({ name: 'world_status' })).structuredContent;
  expect([await names(bo), await bo.callTool({ name: 'own' })]).toEqual([await names(ada), says('1')]);
  expect([(await status(ada)).time, (await status(bo)).error.kind]).toEqual(['14:03', 'bounds_exceeded']);
});

it('mounts on SDK 2, for its own client', async () => {
  const seen = new Set();
  const identify = ({ headers }) => (seen.add(headers.get('authorization')), { id: 'ada', roles: [] });
  const client = new Client2({ name: 'test', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  const requestInit = { headers: { authorization: 'Bearer a' } };
  await client.connect(new StreamableHTTPClientTransport(new URL(await statelessOnly({ identify })), { requestInit }));
  expect(await names(client)).toEqual(expect.arrayContaining(['run_flow', 'echo']));
  expect((await client.callTool({ name: 'echo', arguments: { region: 'north' } })).content[0].text).toBe('north');
  expect((await client.callTool({ name: 'validate_flow', arguments: { flow: LIGHT } })).structuredContent.valid).toBe(
    true,
  );
  expect((await client.listResources()).resources).toHaveLength(6);
  await expect(client.callTool({ name: 'nope' })).rejects.toMatchObject({ code: -32602 });
  expect([client.getInstructions(), [...seen]]).toEqual([expect.stringContaining('pilotage_manifest'), ['Bearer a']]);
});

it('serves the handlers that are added to createMcpServer, which know their client', async () => {
  const server = createMcpServer(harborview);
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [{ name: 'ask', inputSchema: { type: 'object' } }],
  }));
  server.setRequestHandler(CallToolRequestSchema, async () => {
    const { action } = await server.elicitInput({
      message: 'Sure?',
      requestedSchema: { type: 'object', properties: {} },
    });
    return says(action);
  });
  const client = await clientOf(server, { elicitation: { form: {} } });
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: 'decline' }));
  expect(await names(client)).toEqual(expect.arrayContaining(['pilotage_manifest', 'ask']));
  expect([await client.callTool({ name: 'ask' }), server.getClientVersion().name]).toEqual([says('decline'), 'test']);
});

it('puts its tools on the first page of a list that has several', async () => {
  const server = createMcpServer(logbook);
  const page = (name, more) => ({ tools: [{ name, inputSchema: { type: 'object' } }], ...more });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) =>
    params?.cursor ? page('b') : page('a', { nextCursor: '2' }),
  );
  const client = await clientOf(server);
  expect(await names(client)).toEqual(expect.arrayContaining(['run_query', 'a']));
  expect(await client.listTools({ cursor: '2' })).toEqual(page('b'));
});

it('drops a Run that is cancelled while it waits, and all of them when the connection closes', async () => {
  const { definition, started, stopped } = slowServer();
  const server = theirs();
  mount(server, definition);
  const client = await clientOf(server);
  const aborts = [1, 2, 3, 4].map(() => new AbortController());
  const calls = aborts.map(({ signal }, index) =>
    client
      .callTool({ name: 'run', arguments: { ops: Array(index + 1).fill('read') } }, undefined, { signal })
      .catch(() => 'ended'),
  );
  await vi.waitFor(() => expect(started).toHaveLength(1));
  aborts[1].abort();
  aborts[0].abort();
  await vi.waitFor(() => expect(started).toHaveLength(2));
  await client.close();
  expect(await Promise.all(calls)).toEqual(Array(4).fill('ended'));
  await vi.waitFor(() => expect(stopped).toHaveLength(2));
  expect(started.map((ops) => ops.length)).toEqual([1, 3]);
});

it('leaves a caller the server’s own tools when the Language cannot open for them', async () => {
  const [server, onError] = [theirs(), vi.fn()];
  server.registerTool('own', {}, () => says('1'));
  const open = (caller) => (caller.id === 'new' ? expect.unreachable('No tenant.') : logbook.open(caller));
  mount(server, { ...logbook, open }, { identify: () => ({ id: 'new', roles: [] }), onError });
  const client = await clientOf(server);
  expect([await names(client), await client.callTool({ name: 'own' })]).toEqual([['own'], says('1')]);
  expect(onError.mock.calls[0][0].message).toContain('No tenant.');
});

it('holds each stateless mount to its own limits', async () => {
  const definition = { ...harborview };
  const refusalWith = async (limits) => {
    const server = theirs();
    mount(server, definition, { stateless: true, limits });
    const answer = await (await clientOf(server)).callTool({ name: 'validate_flow', arguments: { flow: LIGHT } });
    return answer.structuredContent.error?.kind;
  };
  expect([await refusalWith({}), await refusalWith({ programBytes: 5 })]).toEqual([undefined, 'bounds_exceeded']);
});

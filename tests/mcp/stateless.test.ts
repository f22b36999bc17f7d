import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { connectHost, httpCarrier, httpTransport, portCarrier, RawClient, serveInMemory } from '../../src/mcp/index.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { httpRelay, relayListener } from '../../src/mcp/node/relay.ts';
import { serveStatelessInMemory } from '../../src/mcp/server/stateless.ts';
import { EXTENSION_KEY } from '../../src/protocol/constants.ts';
import { CLI } from '../support/cli.ts';
import { LIGHT, listening, slowServer, statelessOnly } from './servers.ts';

const PINNED = { pin: '2026-07-28' };

async function start(options = {}, definition = harborview) {
  const server = await serveHttp(definition, { port: 0, stateless: true, ...options });
  onTestFinished(() => server.close());
  return server;
}

async function sdkClient(transport, mode) {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  onTestFinished(() => client.close());
  await client.connect(transport);
  const data = async (name, args = {}) => (await client.callTool({ name, arguments: args })).structuredContent;
  return { client, data };
}

const overHttp = (url, headers) => new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
const overStdio = () =>
  new StdioClientTransport({ command: process.execPath, args: [...CLI, 'serve', '--stdio', '--stateless'] });

it.each([
  ['HTTP', async () => overHttp((await start()).url)],
  ['stdio', overStdio],
])('serves the client of SDK 2 over %s, with a manifest that keeps no Runs', async (_, transport) => {
  const { client, data } = await sdkClient(await transport(), PINNED);
  const manifest = await data('pilotage_manifest');
  const { tools } = await client.listTools();
  expect([manifest.languages[0].retention, manifest.languages[0].loop.trace]).toEqual(['none', undefined]);
  expect(tools.map(({ name }) => name)).not.toContain('trace_run');
  expect(client.getInstructions()).toContain('pilotage_manifest');
  expect(JSON.stringify([client.getInstructions(), tools])).not.toContain('trace_run');
  expect(client.getServerCapabilities().extensions[EXTENSION_KEY]).toEqual({ version: '1.1' });
  expect((await data('run_flow', { flow: LIGHT, mode: 'immediate' })).outcome.ok).toBe(true);
  expect((await data('world_status')).devices[0].state.on).toBe(true);
  expect(JSON.parse((await client.readResource({ uri: 'pilotage://manifest' })).contents[0].text)).toEqual(manifest);
  await expect(data('nope')).rejects.toMatchObject({ code: -32602 });
});

it('acknowledges a subscription before anything else', async () => {
  const client = new RawClient(httpCarrier((await start()).url));
  await client.open('stateless');
  const heard = new Promise((resolve) => client.carrier.onNotification(resolve));
  const listening = client.request('subscriptions/listen', { notifications: { toolsListChanged: true } });
  expect((await Promise.race([heard, listening])).method).toBe('notifications/subscriptions/acknowledged');
  await Promise.allSettled([listening, client.close()]);
});

it('gives each caller a building of their own, and each Session of the same endpoint too', async () => {
  const identify = ({ headers }) => ({ id: headers.authorization, roles: [] });
  const { url } = await start({ identify, sessions: 2 });
  const as = (authorization, mode = PINNED) => sdkClient(overHttp(url, { authorization }), mode);
  const clients = [await as('ada'), await as('ada', 'auto'), await as('bo'), await as('ada', 'legacy')];
  await clients[0].data('run_flow', { flow: LIGHT, mode: 'immediate' });
  const lit = await Promise.all(clients.map(async ({ data }) => (await data('world_status')).devices[0].state.on));
  expect(lit).toEqual([true, true, false, false]);
  expect((await clients[3].data('pilotage_manifest')).languages[0].retention).toBe('session');
  const third = new RawClient(httpCarrier(url, { headers: { authorization: 'cy' } }));
  expect((await third.open('stateless')).status).toBe(503);
});

describe.each([
  ['HTTP', async (options) => httpCarrier((await start(options)).url)],
  ['a port', (options) => portCarrier((options ? serveInMemory : serveStatelessInMemory)(harborview))],
])('on the wire of %s', (_, carrier) => {
  it('keeps the rules of the revision', async () => {
    const client = new RawClient(await carrier());
    const { result } = (await client.open('stateless')).response;
    expect(result).toMatchObject({ resultType: 'complete', supportedVersions: ['2026-07-28'], ttlMs: 0 });
    expect(result._meta[EXTENSION_KEY].manifest.pilotage).toBe('1.1');
    expect((await client.request('tools/list')).response.result).toMatchObject({ ttlMs: 0, cacheScope: 'private' });
    const error = async (...request) => (await client.request(...request)).response.error;
    expect(await error('resources/read', { uri: 'x:é' })).toMatchObject({ code: -32602, data: { uri: 'x:é' } });
    expect((await error('tools/list', { cursor: 'junk' })).code).toBe(-32602);
    expect((await error('tools/list', { _meta: {} })).code).toBe(-32602);
    const unknown = await client.request('nope');
    expect([unknown.response.error.code, unknown.status ?? 404]).toEqual([-32601, 404]);
    expect(await client.carrier.exchange('{"method":')).toEqual({
      jsonrpc: '2.0',
      error: expect.objectContaining({ code: -32700 }),
    });
    expect((await client.open('session')).response.result.protocolVersion).toBe('2025-11-25');
    expect((await client.callTool('world_status')).response.result.resultType).toBeUndefined();
  });

  it('names the flag when it is not set, with none of the codes that would stop a fallback', async () => {
    const client = new RawClient(await carrier({ stateless: false }));
    for (const { request, response } of [await client.open('stateless'), await client.callTool('world_status')]) {
      expect(response).toMatchObject({ id: request.id, error: { message: expect.stringContaining('--stateless') } });
      expect([-32600, -32601]).toContain(response.error.code);
    }
  });
});

it('lets a client that negotiates fall back when the flag is not set', async () => {
  const { url } = await start({ stateless: false });
  const { data } = await sdkClient(overHttp(url), 'auto');
  expect((await data('pilotage_manifest')).languages[0].retention).toBe('session');
  await expect(sdkClient(overHttp(url), PINNED)).rejects.toThrow();
});

it('stops a Run whose client has stopped waiting', async () => {
  const { definition, started, stopped } = slowServer();
  const host = await connectHost(httpTransport((await start({}, definition)).url), {
    era: 'stateless',
    timeoutMs: 1500,
  });
  expect(await host.language().run({ program: ['read'] })).toMatchObject({ type: 'carrier-error', reason: 'timeout' });
  await vi.waitFor(() => expect([started.length, stopped.length]).toEqual([1, 1]), 10_000);
});

it.each([
  ['ours', httpTransport],
  ['SDK 2', overHttp],
])('takes the Host to a server that has no Sessions, over a transport of %s', async (_, transport) => {
  const host = await connectHost(transport(await statelessOnly()));
  expect((await host.language().run({ program: LIGHT })).status).toBe('success');
  await host.close();
});

it('repeats in a header the argument that a tool asks for', async () => {
  const host = await connectHost(httpTransport(await statelessOnly()));
  expect((await host.dispatch('echo', { region: ' é' })).content).toEqual([{ type: 'text', text: ' é' }]);
});

it('takes the Host to replicas that share an address and no Sessions', async () => {
  const replicas = [await start(), await start()];
  let turn = 0;
  const listeners = replicas.map(({ url }) => relayListener(httpRelay(new URL(url), [], String)));
  const balancer = await listening((...exchange) => listeners[turn++ % 2](...exchange));
  const host = await connectHost(httpTransport(balancer));
  expect((await host.language().run({ program: LIGHT })).status).toBe('success');
});

import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { Worker } from 'node:worker_threads';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { connectHost, httpCarrier, messagePort, portTransport, portCarrier, RawClient } from '../../src/mcp/index.ts';
import { EXTENSION_KEY } from '../../src/protocol/constants.ts';
import { CLI, startServing } from '../support/cli.ts';

const LIGHT = { steps: [{ id: 'on', do: 'call', device: 'light.lobby', action: 'turn_on' }] };
const [workerCode] = buildSync({
  entryPoints: ['tests/mcp/worker-entry.ts'],
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  write: false,
}).outputFiles;
let http;

function workerPort() {
  const { port1, port2 } = new MessageChannel();
  new Worker(workerCode.text, { eval: true, workerData: port2, transferList: [port2] }).unref();
  return messagePort(port1);
}

function stdioPort() {
  const child = spawn(process.execPath, [...CLI, 'serve', '--stdio']);
  return {
    send: (text) => child.stdin.write(`${text}\n`),
    listen: (onText) => createInterface(child.stdout).on('line', onText),
    close: () => child.stdin.end(),
  };
}

beforeAll(async () => (http = await startServing([...CLI, 'serve', '--port', '0'])).stop);

describe.each([
  ['a worker port', () => portTransport(workerPort(), 'client'), () => portCarrier(workerPort(), 50_000)],
  [
    'stdio',
    () => new StdioClientTransport({ command: process.execPath, args: [...CLI, 'serve', '--stdio'] }),
    () => portCarrier(stdioPort(), 50_000),
  ],
  ['HTTP', () => new StreamableHTTPClientTransport(new URL(http.url)), () => httpCarrier(http.url)],
])('over %s', (_, transport, carrier) => {
  const client = new Client({ name: 'test', version: '1' });
  let raw;
  let tools;
  const data = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;

  beforeAll(async () => {
    raw = new RawClient(carrier());
    await Promise.all([client.connect(transport()), raw.initialize()]);
    ({ tools } = await client.listTools());
  });
  afterAll(() => Promise.all([client.close(), raw.close()]));

  it.each([
    ['2025-06-18', '2025-06-18'],
    ['2025-11-25', '2025-11-25'],
    ['2026-07-28', '2025-11-25'],
  ])('answers initialize for %s with %s, the declaration and the manifest', async (asked, agreed) => {
    const { result } = (await raw.initialize(asked)).response;
    expect(result.protocolVersion).toBe(agreed);
    expect(result.capabilities.extensions[EXTENSION_KEY]).toEqual({ version: '1.1' });
    expect(result._meta[EXTENSION_KEY].manifest).toEqual(await data('pilotage_manifest'));
    expect(result.instructions).toContain('Call pilotage_manifest first');
  });

  it('lists nine tools, with open loop schemas and their program declarations', () => {
    expect(tools.map(({ outputSchema }) => outputSchema.type)).toEqual(Array(9).fill('object'));
    const declared = tools.filter((tool) => tool._meta?.[EXTENSION_KEY].argument === 'flow');
    expect(declared.map(({ name }) => name)).toEqual(['validate_flow', 'run_flow', 'promote_flow']);
    expect(JSON.stringify(declared[1].inputSchema)).not.toMatch(/"(enum|required|additionalProperties)":/);
    expect(declared[1].annotations).toMatchObject({ destructiveHint: true, openWorldHint: true });
  });

  it('puts the same JSON in content, and sets isError for request errors alone', async () => {
    const invalid = await client.callTool({ name: 'validate_flow', arguments: { flow: 'é😀' } });
    expect([invalid.isError, JSON.parse(invalid.content[0].text)]).toEqual([false, invalid.structuredContent]);
    expect((await client.callTool({ name: 'trace_run', arguments: { run_id: 'x' } })).isError).toBe(true);
  });

  it('serves resources that equal the tools', async () => {
    const language = 'buildingflow/1';
    const read = async (uri) => JSON.parse((await client.readResource({ uri })).contents[0].text);
    expect((await client.listResources()).resources).toHaveLength(6);
    expect(await read('pilotage://manifest')).toEqual(await data('pilotage_manifest'));
    expect(await read('pilotage://guides/buildingflow%2F1')).toEqual(await data('pilotage_get_guide', { language }));
    expect(await read('pilotage://guides/buildingflow%2F1/examples')).toEqual(
      await data('pilotage_get_guide', { language, id: 'examples' }),
    );
    expect(await read('pilotage://catalog/buildingflow%2F1')).toEqual(
      await data('pilotage_catalog', { language, verb: 'list' }),
    );
    await expect(read('pilotage://nothing')).rejects.toMatchObject({ code: -32002 });
  });

  const call = (params) => JSON.stringify({ jsonrpc: '2.0', id: 7, method: 'tools/call', params });
  it.each([
    ['{"jsonrpc":', -32700],
    ['[]', -32600],
    ['{"id":1,"method":"ping"}', -32600],
    ['{"jsonrpc":"2.0","id":1,"method":"constructor"}', -32601],
    [call({ name: 'nope' }), -32602],
    [call({}), -32602],
    [call({ name: 'world_status', arguments: [] }), -32602],
    [call({ name: 'validate_flow' }), -32602],
    [call({ name: 'run_flow', arguments: { store: 'yes' } }), -32602],
    [call({ name: 'pilotage_catalog', arguments: { language: 'x', verb: 'find' } }), -32602],
    [call({ name: 'pilotage_catalog', arguments: { language: 'x', verb: 'list', limit: 0 } }), -32602],
  ])('answers %s with %i', async (text, code) => {
    expect((await raw.carrier.exchange(text)).error.code).toBe(code);
  });

  it('answers absurd nesting with bounds_exceeded', async () => {
    const text = call({ name: 'validate_flow', arguments: { flow: 0 } }).replace(
      ':0',
      `:${'['.repeat(1e5)}${']'.repeat(1e5)}`,
    );
    expect((await raw.carrier.exchange(text)).result.structuredContent.error.kind).toBe('bounds_exceeded');
  });

  it('runs the loop through the Host, in a Session that no other can see', async () => {
    const host = await connectHost(transport());
    const { response } = await host.language().run({ program: LIGHT });
    expect((await host.language().fetchTrace(response.run_id)).value.trace).toEqual(response.trace);
    expect((await host.callTool('world_status')).value.devices[0].state.on).toBe(true);
    expect((await data('world_status')).devices[0].state.on).toBe(false);
    expect((await data('trace_run', { run_id: response.run_id })).error.kind).toBe('not_found');
    await host.close();
  });
});

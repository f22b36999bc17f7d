import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it, onTestFinished, vi } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';
import { harborview } from '../../src/engines/harborview/index.ts';
import { openHost } from '../../src/host/index.ts';
import { connectEndpoint } from '../../src/mcp/client/endpoint.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { LIGHT, listening } from '../mcp/servers.ts';
import { CLI, rawHttp, startServing } from '../support/cli.ts';

const site = mkdtempSync(join(tmpdir(), 'pilotage-inspect-'));
writeFileSync(join(site, 'index.html'), '<title>Home</title>');
afterAll(() => rmSync(site, { recursive: true }));

async function inspect(...args) {
  const { url, stop } = await startServing([...CLI, 'inspect', '--port', '0', '--dir', site, ...args]);
  onTestFinished(stop);
  const { origin, pathname, hash } = new URL(url);
  const endpoint = new URLSearchParams(hash.slice(1)).get('endpoint');
  expect([pathname, endpoint]).toEqual(['/playground/', `${origin}/mcp`]);
  const connect = async (era) => openHost((await connectEndpoint(endpoint, { era, connectMs: 30_000 })).connection);
  return { origin, endpoint, connect, stop };
}

const light = async (host) => (await host.language().run({ program: LIGHT })).status;
const isLit = async (host) => (await host.callTool('world_status')).value.devices[0].state.on;

it('relays both eras to a URL with its headers, for its own pages alone, and outlives the server', async () => {
  const seen = [];
  const identify = ({ url, headers }) => (seen.push({ url, ...headers }), { id: 'ada', roles: [] });
  let server = await serveHttp(harborview, { port: 0, stateless: true, identify });
  onTestFinished(() => server.close());
  const { origin, endpoint, connect } = await inspect('--header', 'Authorization: Bearer secret', server.url);
  const host = await connect('session');
  expect([await light(host), await light(await connect('stateless'))]).toEqual(['success', 'success']);
  expect([new URL(origin).hostname, String((await rawHttp(origin)).bytes)]).toEqual([
    '127.0.0.1',
    '<title>Home</title>',
  ]);

  const other = vi.fn();
  const elsewhere = await listening(other);
  const body = '{"jsonrpc":"2.0","id":1,"method":"ping"}';
  const post = async (headers, query = '') =>
    (await rawHttp(endpoint + query, { method: 'POST', body, headers })).status;
  expect(await post({ origin, cookie: 'a=1' }, `?url=${elsewhere}`)).toBe(400);
  for (const headers of [{ origin: elsewhere }, { origin: 'null' }, { host: 'elsewhere.example' }]) {
    expect([await post(headers), (await rawHttp(origin, { headers })).status]).toEqual([403, 403]);
  }
  const passed = new Set(
    seen.map(({ url, authorization, origin, cookie }) => [url, authorization, origin, cookie].join()),
  );
  expect([[...passed], other.mock.calls]).toEqual([['/mcp,Bearer secret,,'], []]);

  await server.close();
  expect(await host.callTool('world_status')).toMatchObject({ type: 'carrier-error', status: 502 });
  expect((await connectEndpoint(endpoint)).failure).toMatchObject({ reason: 'refused', status: 502 });
  server = await serveHttp(harborview, { port: Number(new URL(server.url).port) });
  expect([await isLit(host), await light(host)]).toEqual([false, 'success']);
});

it('names its server to the page, and keeps from it the credentials that the server repeats', async () => {
  const url = await listening(({ headers, url }, response) => {
    const text = JSON.stringify({ é: headers.authorization, url, tenant: headers['x-tenant'] });
    response.writeHead(200, { 'mcp-note': headers.authorization }).write(text.slice(0, 20));
    setImmediate(() => response.end(text.slice(20)));
  });
  const headers = ['--header', 'Authorization: Bearer tok/0123456789', '--header', 'X-Tenant: production-east'];
  const { endpoint } = await inspect(...headers, `${url}/mcp?api_key=abc%2B0123456`);
  const reply = await rawHttp(endpoint, { method: 'POST', body: '{}' });
  expect([reply.json(), reply.headers['mcp-note']]).toEqual([
    { é: '[redacted]', url: '/mcp?api_key=[redacted]', tenant: '[redacted]' },
    '[redacted]',
  ]);
  const named = (await rawHttp(endpoint, { method: 'HEAD' })).headers['pilotage-relay'];
  expect(new URLSearchParams(named).get('to')).toBe(`${new URL(url).host}/mcp`);
});

it('hides a secret under any name, and one in the path', async () => {
  const url = await listening(({ headers, url }, response) => {
    const echoes = [headers['x-credential'], headers['x-jwt'], url, url.split('/')[2]];
    response.writeHead(200, { 'content-type': headers.accept }).end(JSON.stringify([...echoes, 'stockroom/1']));
  });
  const headers = ['X-Credential: open-sesame', 'X-Jwt: eyJh.eyJz.c2ln', 'Accept: application/json'];
  const address = `${url}/stockroom/Zk81hQ7pLw/mcp?code=0a1b2c3d4e&otp=482913`;
  const { endpoint } = await inspect(...headers.flatMap((header) => ['--header', header]), address);
  const reply = await rawHttp(endpoint, { method: 'POST', body: '{}' });
  expect([reply.json(), reply.headers['content-type']]).toEqual([
    ['[redacted]', '[redacted]', '[redacted]?code=[redacted]&[redacted]', '[redacted]', 'stockroom/1'],
    'application/json',
  ]);
  const named = (await rawHttp(endpoint, { method: 'HEAD' })).headers['pilotage-relay'];
  expect(new URLSearchParams(named).get('to')).toBe(`${new URL(url).host}/.../.../mcp`);
});

it('relays both eras to a command, starts it again after it has died, and leaves no process', async () => {
  const pids = join(site, 'pids');
  const notePid = `data:text/javascript,import fs from 'node:fs'; fs.appendFileSync(${JSON.stringify(pids)}, process.pid + ' ')`;
  const command = [process.execPath, '--import', notePid, ...CLI, 'serve', '--stdio', '--stateless'];
  const { connect, stop } = await inspect('--', ...command);
  const started = () => readFileSync(pids, 'utf8').trim().split(' ').map(Number);
  const isGone = (pid) => expect(() => process.kill(pid, 0)).toThrow();
  const host = await connect('session');
  expect([await light(host), await isLit(host)]).toEqual(['success', true]);

  const pid = started().at(-1);
  process.kill(pid, 'SIGKILL');
  await vi.waitFor(() => isGone(pid), 10_000);
  await vi.waitFor(async () => expect(await isLit(host)).toBe(false), 30_000);
  const twins = await Promise.all([connect('stateless'), connect('stateless')]);
  expect(await Promise.all(twins.map(light))).toEqual(['success', 'success']);
  expect(await stop()).toBe(0);
  started().forEach(isGone);
});

it.each([
  [[], 'Name one server'],
  [['node', 'server.js'], '-- node server.js'],
  [['localhost:3000'], 'http://'],
  [['--header', 'A: b', '--', 'node'], 'environment'],
  [['--', './no-such-server'], 'Cannot start "./no-such-server"'],
])('refuses %j with the repair', async (args, repair) => {
  vi.spyOn(process, 'argv', 'get').mockReturnValue(['node', 'pilotage', 'inspect', ...args]);
  onTestFinished(() => vi.restoreAllMocks());
  await expect((await createProgram('inspect')).parseAsync()).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringContaining(repair),
  });
});

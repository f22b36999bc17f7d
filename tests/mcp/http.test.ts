import { expect, it, onTestFinished, vi } from 'vitest';
import { logbook } from '../../src/engines/logbook/index.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { rawHttp } from '../support/cli.ts';

const HELLO = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
const message = (method, params) => JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });

async function start(options = {}) {
  const server = await serveHttp(logbook, { port: 0, ...options });
  onTestFinished(() => server.close());
  const post = (body, headers = {}) => rawHttp(server.url, { method: 'POST', body, headers });
  const initialize = (headers) => post(message('initialize', HELLO), headers);
  const open = async (headers) => ({
    ...headers,
    'mcp-session-id': (await initialize(headers)).headers['mcp-session-id'],
  });
  return { server, post, initialize, open, ping: async (headers) => (await post(message('ping'), headers)).status };
}

it.each([{}, { accept: '*/*' }, { accept: 'application/json' }, { accept: 'application/json, text/event-stream' }])(
  'replies in plain JSON to a client with headers %j that never says initialized',
  async (headers) => {
    const { post, open } = await start();
    const reply = await post(message('tools/list'), await open(headers));
    expect([reply.headers['content-type'], reply.json().result.tools.length]).toEqual(['application/json', 6]);
  },
);

it('answers each HTTP fault with its status and a JSON-RPC error', async () => {
  const { server, post, open } = await start({ messageBytes: 1024 });
  const session = await open();
  const replies = await Promise.all([
    post('{', session),
    post(message('ping')),
    post(message('ping'), { ...session, 'mcp-protocol-version': '1999-01-01' }),
    post(message('ping'), { 'mcp-session-id': 'unknown' }),
    rawHttp(server.url, { path: '/' }),
    rawHttp(server.url, { headers: session }),
    post(' '.repeat(200_000), session),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([400, 400, 400, 404, 404, 405, 413]);
  expect(replies.map((reply) => reply.json().error.code)).toEqual([-32700, ...Array(6).fill(-32600)]);
  expect((await post('{"jsonrpc":"2.0","method":"notifications/initialized"}', session)).status).toBe(202);
});

it.each([
  [{ host: 'elsewhere.example' }, 403],
  [{ host: 'localhost.elsewhere.example' }, 403],
  [{ origin: 'https://elsewhere.example' }, 403],
  [{ origin: 'null' }, 403],
  [{ host: 'LOCALHOST:1', origin: 'http://[::1]:6274' }, 200],
  [{ host: 'mine.example', origin: 'https://mine.example' }, 200],
  [{ host: 'second.example:8080', origin: 'https://third.example' }, 200],
])('answers the headers %j with %i', async (headers, status) => {
  const { initialize } = await start({
    allowedHosts: ['', 'mine.example', 'Second.example:8080', 'https://third.example'],
  });
  expect((await initialize(headers)).status).toBe(status);
});

it('caps Sessions, counts no failed handshake, and frees a place on DELETE', async () => {
  const { server, post, initialize, open, ping } = await start({ sessions: 1 });
  expect((await post(message('initialize', {}))).json().error.code).toBe(-32602);
  const session = await open();
  expect([(await initialize()).status, await ping(session)]).toEqual([503, 200]);
  expect((await rawHttp(server.url, { method: 'DELETE', headers: session })).status).toBe(204);
  expect([await ping(session), (await initialize()).status]).toEqual([404, 200]);
});

it('expires an idle Session', async () => {
  const { server, open, ping } = await start({ idleMs: 50 });
  const session = await open();
  await vi.waitFor(() => expect(server.openSessions).toBe(0), 30_000);
  expect(await ping(session)).toBe(404);
});

it('keeps apart two requests that share an id', async () => {
  const { post, open } = await start();
  const session = await open();
  const replies = await Promise.all(['tools/list', 'resources/list'].map((method) => post(message(method), session)));
  expect(replies.map((reply) => [reply.json().id, Object.keys(reply.json().result)])).toEqual([
    [1, ['tools']],
    [1, ['resources']],
  ]);
});

it('serves a Session only to the caller that opened it', async () => {
  const identify = ({ headers }) => headers.authorization && { id: headers.authorization, roles: [] };
  const { initialize, open, ping } = await start({ identify });
  const session = await open({ authorization: 'first' });
  expect((await initialize()).status).toBe(401);
  expect([await ping(session), await ping({ ...session, authorization: 'second' })]).toEqual([200, 404]);
});

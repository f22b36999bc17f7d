import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import {
  discoverOAuthProtectedResourceMetadata,
  extractWWWAuthenticateParams,
} from '@modelcontextprotocol/sdk/client/auth.js';
import { expect, it, onTestFinished, vi } from 'vitest';
import { logbook } from '../../src/engines/logbook/index.ts';
import { corsHeaders } from '../../src/mcp/cors.ts';
import { connectHost, httpCarrier, httpTransport, RawClient } from '../../src/mcp/index.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { DEFAULT_LIMITS, SUCCESS } from '../../src/server/index.ts';
import { rawHttp } from '../support/cli.ts';
import { toyServer } from '../support/toy.ts';
import { listening, slowServer } from './servers.ts';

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

it('refuses a message of too many arrays unparsed, and takes the densest program, input and context', async () => {
  const { post, open } = await start();
  const session = await open();
  const send = (count) => post(message('ping', { a: Array(count).fill([]) }), session);
  const [fits, dense] = [await send((3 * DEFAULT_LIMITS.programBytes) / 2), await send(105_000)];
  expect([fits.status, dense.status, dense.json().error.message]).toEqual([
    200,
    413,
    expect.stringContaining('104,857'),
  ]);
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

it('names the request in a refusal where it can, and never with null', async () => {
  const { post, open } = await start({ identify: ({ headers }) => !headers.authorization && { id: 'a', roles: [] } });
  const session = await open();
  const replies = await Promise.all([
    post(message('ping')),
    post(message('ping'), { 'mcp-session-id': 'unknown' }),
    post(message('ping'), { ...session, authorization: 'wrong' }),
    post('{"id":1}', session),
    post('{"id":null}', session),
    post('{', session),
  ]);
  expect(replies.map((reply) => reply.json().id)).toEqual([1, 1, 1, 1, undefined, undefined]);
});

it('answers preflights for exactly the origins named, and lets them read every reply', async () => {
  const origin = 'https://docs.example';
  const { server, post } = await start({
    allowedOrigins: ['https://Docs.example:443/playground/'],
    identify: () => undefined,
  });
  const asked = { 'access-control-request-headers': 'mcp-method, mcp-param-region, x-other' };
  const preflight = (from) => rawHttp(server.url, { method: 'OPTIONS', headers: { origin: from, ...asked } });
  const { status, headers } = await preflight(origin);
  expect([status, headers['access-control-allow-origin'], headers.vary]).toEqual([204, origin, 'Origin']);
  expect(headers['access-control-allow-headers']).toMatch(/Authorization.*Mcp-Method, Mcp-Name, mcp-param-region$/);
  for (const reply of [await post(message('ping'), { origin }), await rawHttp(server.url, { headers: { origin } })]) {
    expect(reply.headers).toMatchObject({
      'access-control-allow-origin': origin,
      'access-control-expose-headers': expect.stringContaining('Mcp-Session-Id'),
    });
  }
  for (const other of ['http://docs.example', 'https://docs.example:8443', 'http://localhost:4321', 'null']) {
    const refused = await preflight(other);
    expect([refused.status, refused.headers['access-control-allow-origin']]).toEqual([403, undefined]);
  }
  await expect(start({ allowedOrigins: ['*'] })).rejects.toThrow('not a single origin');
});

it('runs nothing that was cancelled while it waited, or whose Session has ended', async () => {
  const { definition, started, stopped } = slowServer();
  const server = await serveHttp(definition, { port: 0 });
  onTestFinished(() => server.close());
  let taken = 0;
  const client = new RawClient(httpCarrier(server.url, { tap: (way) => void (way === 'received' && taken++) }));
  await client.initialize();
  const first = client.callTool('run', { ops: ['read'] });
  await vi.waitFor(() => expect(started).toHaveLength(1));
  const waiting = [client.callTool('run', { ops: ['wipe'] }), client.callTool('run', { ops: ['wipe'] })];
  const cancel = JSON.stringify({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 3 } });
  await vi.waitFor(async () => (await client.carrier.notify(cancel), expect(taken).toBe(2)), 10_000);
  expect((await waiting[0]).response).toMatchObject({
    id: 3,
    error: { message: expect.stringContaining('cancelled') },
  });
  await Promise.allSettled([server.close(), first, waiting[1]]);
  await vi.waitFor(() => expect(stopped).toHaveLength(1));
  expect(started).toEqual([['read']]);
});

it('has the Host initialize again when its Session is gone, once for requests side by side', async () => {
  const { server } = await start();
  const transport = httpTransport(server.url);
  const host = await connectHost(transport);
  await rawHttp(server.url, { method: 'DELETE', headers: { 'mcp-session-id': transport.sessionId } });
  const answers = await Promise.all([host.language().guides(), host.language().catalog()]);
  expect([answers.map(({ type }) => type), server.openSessions]).toEqual([['result', 'result'], 1]);
  await host.close();
  expect(server.openSessions).toBe(0);
});

it('does not let a key run twice when its Session is lost, before a retry or during its approval', async () => {
  const { definition, state } = toyServer();
  const server = await serveHttp(definition, { port: 0 });
  onTestFinished(() => server.close());
  const transport = httpTransport(server.url);
  const lose = () => rawHttp(server.url, { method: 'DELETE', headers: { 'mcp-session-id': transport.sessionId } });
  let meanwhile;
  const host = await connectHost(transport, { era: 'session', approve: async () => (await meanwhile?.(), true) });
  const run = (idempotencyKey) => host.language().run({ program: ['wipe'], idempotencyKey });
  const refused = { type: 'request-error', message: expect.stringContaining('use a new key') };

  await run('a');
  await lose();
  expect(await run('a')).toMatchObject(refused);
  meanwhile = lose;
  const first = await run('b');
  meanwhile = undefined;
  expect([first.status, await run('b')]).toEqual(['success', first]);
  meanwhile = lose;
  expect(await run('b')).toMatchObject({
    type: 'request-error',
    message: expect.stringContaining('Session in which it was sent has ended'),
  });
  meanwhile = undefined;
  expect(await run('b')).toMatchObject(refused);
  expect(state.ran).toEqual(['wipe', 'wipe']);
});

it.each([
  ['<h1>Bad reply from upstream</h1>', 'carrier-error', 1],
  ['{"jsonrpc":"2.0","error":{"code":-32000,"message":"No valid session ID"},"id":null}', 'ran', 2],
])('sends again after HTTP 400 only if it says that the Session is unknown: %s', async (refusal, type, sends) => {
  const server = await serveHttp(toyServer().definition, { port: 0 });
  onTestFinished(() => server.close());
  let sent = 0;
  const proxy = await listening(async (request, response) => {
    const body = await text(request);
    if (body.includes('"name":"run"') && ++sent === 1) return response.writeHead(400).end(refusal);
    const reply = await rawHttp(server.url, { method: request.method, headers: request.headers, body });
    response.writeHead(reply.status, reply.headers).end(reply.bytes);
  });
  const host = await connectHost(httpTransport(proxy));
  expect([(await host.language().run({ program: ['read'] })).type, sent]).toEqual([type, sends]);
});

it('has the Host read the largest output that the core lets through', async () => {
  const run = () => ({ outcome: SUCCESS, output: '"'.repeat(DEFAULT_LIMITS.resultBytes / 2 - 1) });
  const server = await serveHttp(toyServer({ run }).definition, { port: 0 });
  onTestFinished(() => server.close());
  const host = await connectHost(httpTransport(server.url));
  expect((await host.language().run({ program: ['read'], store: false })).status).toBe('success');
});

it('sends the CORS headers that its page gives', () => {
  const lines = Object.entries(corsHeaders('http://localhost:4321')).map(([name, value]) => `${name}: ${value}`);
  expect(readFileSync('content/build/inspect-a-server.md', 'utf8')).toContain(lines.join('\n'));
});

it('leads an OAuth client from its 401 to the authorization server', async () => {
  const oauth = { authorizationServers: ['https://login.example'], scopes: ['run'] };
  const server = await serveHttp(toyServer().definition, { port: 0, identify: () => undefined, oauth });
  onTestFinished(() => server.close());
  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(await fetch(server.url, { method: 'POST' }));
  const expected = { resource: server.url, authorization_servers: oauth.authorizationServers };
  expect([scope, await (await fetch(resourceMetadataUrl)).json()]).toMatchObject(['run', expected]);
  expect(await discoverOAuthProtectedResourceMetadata(new URL('/', server.url))).toMatchObject(expected);
  await expect(serveHttp(toyServer().definition, { port: 0, oauth })).rejects.toThrow('Add the "identify" option');
});

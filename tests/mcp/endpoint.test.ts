import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { openHost } from '../../src/host/index.ts';
import { connectEndpoint } from '../../src/mcp/client/endpoint.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { LIGHT, listening, statelessOnly } from './servers.ts';

const TOKEN = 'tok/with"odd+signs';

async function start(options = {}) {
  const server = await serveHttp(harborview, { port: 0, ...options });
  onTestFinished(() => server.close());
  return server;
}

/** Stands in front of Harborview. `meddle` may edit a response, or write another and give true. */
async function meddled(meddle) {
  const { url } = await start();
  return listening(async (request, response) => {
    const body = await text(request);
    const reply = await fetch(url, { method: request.method, headers: request.headers, body: body || undefined });
    const answer = await reply.json().catch(() => undefined);
    const { method, params } = JSON.parse(body || '{}');
    response.setHeader('mcp-session-id', reply.headers.get('mcp-session-id') ?? '');
    if (meddle({ called: params?.name ?? method, answer, request, response }) === true) return;
    response
      .writeHead(reply.status, { 'content-type': 'text/event-stream' })
      .end(`data: ${JSON.stringify(answer)}\n\n`);
  });
}

const withManifest = (edit) =>
  meddled(({ called, answer }) => void (called === 'pilotage_manifest' && edit(answer.result.structuredContent)));
const withTools = (edit) => meddled(({ called, answer }) => void (called === 'tools/list' && edit(answer.result)));
const breach = (rule) => ({
  reason: 'invalid-manifest',
  faults: expect.arrayContaining([expect.objectContaining({ rule })]),
});

function endless(response, type, start) {
  response.writeHead(200, { 'content-type': type }).write(start);
  const more = () => response.write('x'.repeat(65536), (error) => error || setImmediate(more));
  more();
  return true;
}

it.each([
  ['a Session, in JSON', async () => (await start()).url, 'session', 'harborview'],
  ['a Session, in event streams', () => meddled(() => undefined), 'session', 'harborview'],
  ['no Session', statelessOnly, 'stateless', 'theirs'],
])('runs the loop with %s, and taps each text', async (_, address, era, name) => {
  const log = [];
  const connected = await connectEndpoint(await address(), { tap: (way, text) => log.push([way, JSON.parse(text)]) });
  expect(connected).toMatchObject({ type: 'connected', era, server: { name } });
  const host = await openHost(connected.connection);
  expect((await host.language().run({ program: LIGHT })).status).toBe('success');
  const called = log.flatMap(([way, { params }]) => (way === 'sent' && params?.name) || []);
  expect(called).toEqual(['pilotage_manifest', 'validate_flow', 'run_flow']);
  expect(log.at(-1)).toMatchObject(['received', { result: { isError: false } }]);
  await host.close();
});

it.each([
  ['no URL', () => 'localhost:3000', { reason: 'bad-address' }],
  ['a password', () => 'http://a:b@localhost/', { reason: 'bad-address' }],
  [
    'a server that has gone',
    () => start().then(async ({ url, close }) => (await close(), url)),
    { reason: 'unreachable' },
  ],
  [
    'a server whose answers cannot be read',
    () => listening((request, response) => (request.method === 'HEAD' ? response.end() : response.destroy())),
    { reason: 'cors', cause: 'blocked' },
  ],
  [
    'a hidden Session id',
    () => meddled(({ response }) => response.removeHeader('mcp-session-id')),
    { reason: 'cors', cause: 'session-header' },
  ],
  [
    'no credential',
    async () => (await start({ identify: () => undefined })).url,
    { reason: 'unauthorized', status: 401 },
  ],
  ['a web page', () => listening((_, response) => response.end('<p>Hello')), { reason: 'not-mcp', status: 200 }],
  [
    'JSON-RPC of another kind',
    () => listening((_, response) => response.end('{"jsonrpc":"2.0","id":1,"error":{"code":-32601,"message":"No."}}')),
    { reason: 'not-mcp' },
  ],
  ['the wrong path', async () => `${(await start()).url}x`, { reason: 'refused', status: 404 }],
  [
    'an endless body',
    () => listening((_, response) => endless(response, 'application/json', '"')),
    { reason: 'too-large' },
  ],
  [
    'an endless event',
    () => listening((_, response) => endless(response, 'text/event-stream', 'data: ')),
    { reason: 'too-large' },
  ],
  [
    'deep nesting',
    () =>
      listening((_, response) => response.end(`{"jsonrpc":"2.0","result":${'['.repeat(20_000)}${']'.repeat(20_000)}}`)),
    { reason: 'too-large' },
  ],
  [
    'no manifest tool',
    () => withTools((it) => (it.tools = it.tools.slice(-1))),
    { reason: 'not-pilotage', tools: ['world_advance'] },
  ],
  [
    'Pilotage 2',
    () => withManifest((it) => Object.assign(it, { pilotage: '2.0', languages: 1 })),
    { reason: 'newer-major', version: '2.0' },
  ],
  ['no Languages', () => withManifest((it) => (it.languages = [])), breach('manifest-fields')],
  ['no title', () => withManifest((it) => delete it.languages[0].title), breach('language-entry-fields')],
  ['a stray capability', () => withManifest((it) => delete it.languages[0].loop.trace), breach('manifest-consistency')],
  ['a missing tool', () => withManifest((it) => (it.languages[0].loop.execute = 'go')), breach('loop-tools-exist')],
  [
    'no declaration',
    () => withTools((it) => it.tools.forEach((tool) => delete tool._meta)),
    breach('program-declaration'),
  ],
])('tells %s', async (_, address, failure) => {
  expect(await connectEndpoint(await address(), { replyBytes: 500_000 })).toMatchObject({ type: 'failed', failure });
});

it('accepts the values of a later minor version', async () => {
  const later = (it) => Object.assign(it.languages[0], { execution: 'quantum', more: 1 }) && (it.pilotage = '1.7');
  expect((await connectEndpoint(await withManifest(later))).type).toBe('connected');
});

it('gives up on a silent server, by the clock or when told to', async () => {
  const address = await listening(() => undefined);
  expect((await connectEndpoint(address, { timeoutMs: 50 })).failure).toEqual({ reason: 'timeout' });
  expect((await connectEndpoint(address, { signal: AbortSignal.timeout(20) })).failure).toEqual({
    reason: 'cancelled',
  });
  expect((await connectEndpoint(address, { token: 'a\nb' })).failure).toEqual({ reason: 'bad-token' });
});

it('sends the token, and shows it nowhere even if the server repeats it', async () => {
  const seen = new Set();
  const address = await meddled(({ called, answer, request: { headers } }) => {
    seen.add(headers.authorization);
    if (called === 'nope') answer.error.message = `Bad ${headers.authorization}`;
    if (called === 'world_status') answer.result.structuredContent.by = encodeURIComponent(TOKEN);
  });
  const log = [];
  const { connection } = await connectEndpoint(address, {
    token: ` Bearer ${TOKEN}\n`,
    tap: (_, text) => log.push(text),
  });
  const replies = [await connection.callTool('nope', {}), await connection.callTool('world_status', {})];
  expect([[...seen], replies[0].message]).toEqual([[`Bearer ${TOKEN}`], 'Bad Bearer [token]']);
  expect(JSON.stringify([log, replies])).not.toContain('signs');
});

it('never sends again after a lost answer, and goes on working', async () => {
  const runs = vi.fn((response) => Boolean(response.destroy()));
  const { connection } = await connectEndpoint(
    await meddled(({ called, response }) => called === 'run_flow' && runs(response)),
  );
  const host = await openHost(connection);
  expect(await host.language().run({ program: LIGHT })).toMatchObject({ type: 'carrier-error', reason: 'connection' });
  expect([(await host.callTool('world_status')).type, runs.mock.calls.length]).toEqual(['result', 1]);
});

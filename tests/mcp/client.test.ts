import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { connectHost, httpTransport } from '../../src/mcp/index.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { listen } from '../../src/mcp/node/listen.ts';
import { httpRelay, relayListener } from '../../src/mcp/node/relay.ts';
import { ServerProcess } from '../../src/mcp/node/server-process.ts';
import { goBetween } from '../support/go-between.ts';
import { toyServer } from '../support/toy.ts';

const STREAM = { 'content-type': 'text/event-stream' };

async function listening(server) {
  const { url, close } = await listen(server, '127.0.0.1', 0);
  onTestFinished(close);
  return `${url}/mcp`;
}

/** Puts a go-between before the toy server. `meddle` may edit an answer, or write another and give true. */
async function meddled(meddle, redirect = () => false) {
  const { definition, state } = toyServer();
  const real = await serveHttp(definition, { port: 0, stateless: true });
  onTestFinished(real.close);
  const url = await listening(
    goBetween(async (request, response) => {
      if (redirect(request, response)) return;
      const body = await text(request);
      const headers = Object.entries(request.headers).filter(([name]) => name.startsWith('mcp-'));
      const reply = await fetch(real.url, { method: request.method, headers, body: body || undefined });
      const answer = await reply.json().catch(() => undefined);
      const session = reply.headers.get('mcp-session-id');
      if (session) response.setHeader('mcp-session-id', session);
      const { method = request.method, params } = JSON.parse(body || '{}');
      if (meddle({ called: params?.name ?? method, answer, request, response }) === true) return;
      response.writeHead(reply.status, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
    }),
  );
  return { url, state };
}

async function hostAt(url, options) {
  const host = await connectHost(httpTransport(url), options);
  onTestFinished(() => host.close());
  return host;
}

const ROUTES = [
  ['directly', (url) => url],
  ['through the relay', (url) => listening(createServer(relayListener(httpRelay(new URL(url), [], String))))],
];

it.each(ROUTES)('resumes an event stream that the server closes, %s', async (_, route) => {
  let held;
  const { url, state } = await meddled(({ called, answer, request, response }) => {
    const from = request.headers['last-event-id'];
    if (called === 'run') held = answer;
    else if (!from) return false;
    const events = from === '2' ? `data: ${JSON.stringify(held)}` : `id: ${Number(from ?? 0) + 1}\nretry: 5\ndata: `;
    response.writeHead(200, STREAM).end(`${events}\n\n`);
    return true;
  });
  const report = await (await hostAt(await route(url))).language().run({ program: ['read'] });
  expect([report.status, state.ran]).toEqual(['success', ['read']]);
});

it('does not send a request again when its stream cannot be resumed', async () => {
  const { url, state } = await meddled(({ called, response }) => {
    if (called === 'run') response.writeHead(200, STREAM).end('id: 1\nretry: 5\ndata: \n\n');
    if (called === 'GET') response.writeHead(404).end();
    return called === 'run' || called === 'GET';
  });
  const report = await (await hostAt(url)).language().run({ program: ['read'] });
  expect([report.mayHaveRun, state.ran]).toEqual([true, ['read']]);
});

it.each(ROUTES)('hears what a server sends unasked, %s', async (_, route) => {
  const notification = { jsonrpc: '2.0', method: 'notifications/tools/list_changed' };
  let manifests = 0;
  let stream;
  const { url } = await meddled(({ called, response }) => {
    if (called === 'pilotage_manifest') manifests++;
    if (called === 'GET') (stream = response.writeHead(200, STREAM)).flushHeaders();
    return called === 'GET';
  });
  const host = await hostAt(await route(url));
  await vi.waitFor(() => stream.write(`data: ${JSON.stringify(notification)}\n\n`), 10_000);
  await vi.waitFor(async () => (await host.language().guides(), expect(manifests).toBe(2)), 10_000);
});

it.each(ROUTES)('follows a redirect within the origin, and no other, %s', async (_, route) => {
  const redirectTo = (location) => (request, response) =>
    request.url === '/mcp' && response.writeHead(307, { location }).end();
  const near = await meddled(() => false, redirectTo('/mcp/'));
  expect((await hostAt(await route(near.url))).manifest.languages).toHaveLength(1);
  const far = await meddled(() => false, redirectTo(`${near.url}/`));
  await expect(connectHost(httpTransport(await route(far.url)))).rejects.toThrow('307');
});

it('refuses a revision that it does not know', async () => {
  const { url } = await meddled(({ called, answer }) => {
    if (called === 'initialize') answer.result.protocolVersion = '1999-01-01';
  });
  await expect(connectHost(httpTransport(url))).rejects.toThrow('1999-01-01');
});

it.each([
  [({ answer }) => void (answer.result.resultType = 'later'), { message: expect.stringContaining('"later"') }],
  [({ response }) => Boolean(response.writeHead(401).end()), { status: 401 }],
  [
    ({ answer }) => void (answer.result.structuredContent.diagnostics = null),
    { message: expect.stringContaining('/diagnostics must be an array, not null') },
  ],
])('names what is wrong with a stateless answer: %#', async (spoil, expected) => {
  const { url } = await meddled((exchange) => exchange.called === 'check' && spoil(exchange));
  const host = await hostAt(url, { era: 'stateless' });
  expect(await host.language().validate(['read'])).toMatchObject({ type: 'carrier-error', ...expected });
});

it('leaves out a tool whose x-mcp-header is invalid', async () => {
  const header = (name, type = 'string') => ({ type, 'x-mcp-header': name });
  const schemas = {
    good: { a: header('A'), b: { type: 'object', properties: { c: header('C', 'integer') } } },
    spaced: { a: header('A B') },
    twice: { a: header('A'), b: header('a') },
    fraction: { a: header('A', 'number') },
    inList: { a: { type: 'array', items: header('A') } },
  };
  const { url } = await meddled(({ called, answer }) => {
    if (called !== 'tools/list') return;
    answer.result.tools = Object.entries(schemas).map(([name, properties]) => ({ name, inputSchema: { properties } }));
  });
  expect((await hostAt(url, { era: 'stateless' })).tools.map(({ name }) => name)).toEqual(['good']);
});

it('lets a stdio server finish its last write, and then ends a child of it that is stuck', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'pilotage-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [written, stopped] = [join(folder, 'written'), join(folder, 'stopped')];
  const stuck = `process.on('SIGTERM', () => (fs.writeFileSync(process.argv[1], ''), process.exit()));
    console.log('{"jsonrpc":"2.0","method":"ready"}'); setTimeout(() => {}, 20000)`;
  const launcher = `const [, stuck, written, stopped] = process.argv;
    child_process.spawn(process.execPath, ['-e', stuck, stopped], { stdio: 'inherit' });
    process.stdin.resume().on('end', () => setTimeout(() => fs.writeFileSync(written, 'whole'), 50))`;
  const { carrier } = new ServerProcess(process.execPath, ['-e', launcher, stuck, written, stopped]);
  await new Promise((resolve) => carrier.onNotification(resolve));
  await carrier.close();
  expect([readFileSync(written, 'utf8'), existsSync(stopped)]).toEqual(['whole', true]);
});

it.each(['session', 'stateless'])('runs nothing once the Host is closed, in the %s era', async (era) => {
  const { url, state } = await meddled(() => {});
  const host = await hostAt(url, { era, approve: () => host.close().then(() => true) });
  const report = await host.language().run({ program: ['wipe'] });
  expect([report.message, state.ran]).toEqual(['The connection is closed.', []]);
});

it('does not take another request’s response for its own', async () => {
  const { url } = await meddled(({ called, answer, response }) => {
    if (called !== 'run') return false;
    const events = [{ jsonrpc: '2.0', id: 999, result: {} }, answer].map((it) => `data: ${JSON.stringify(it)}\n\n`);
    response.writeHead(200, STREAM).end(events.join(''));
    return true;
  });
  expect((await (await hostAt(url)).language().run({ program: ['read'] })).status).toBe('success');
});

it('does not resume at once when told to wait longer than a timer can', async () => {
  let resumed = 0;
  const { url } = await meddled(({ called, request, response }) => {
    if (called !== 'run' && !request.headers['last-event-id']) return false;
    if (called !== 'run') resumed++;
    response.writeHead(200, STREAM).end('retry: 99999999999\nid: 1\ndata:\n\n');
    return true;
  });
  const report = await (await hostAt(url, { timeoutMs: 1000 })).language().run({ program: ['read'] });
  expect([report.reason, resumed]).toEqual(['timeout', 0]);
});

it('names the repair for a bad address or header, and repeats no secret', async () => {
  expect(() => httpTransport('http://ada:secret@127.0.0.1/mcp')).toThrow(/^(?!.*secret).*Authorization/);
  expect(() => httpTransport('127.0.0.1/mcp')).toThrow('http or https');
  expect(() => httpTransport('http://127.0.0.1/mcp', { authorization: 'sec\nret' })).toThrow('one line');
  await expect(connectHost('http://127.0.0.1/mcp')).rejects.toThrow('httpTransport(address)');
});

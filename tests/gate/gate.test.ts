import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { LoggingMessageNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { CALL_LIMITS } from '../../src/gate/calls.ts';
import { Pages } from '../../src/gate/pages.ts';
import { httpCarrier, mount, RawClient } from '../../src/mcp/index.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { listen } from '../../src/mcp/node/listen.ts';
import { CLI, rawHttp, runCli } from '../support/cli.ts';
import { agentOnStdio, startGate, textOf, YES } from '../support/gate.ts';
import { toyServer } from '../support/toy.ts';

const folder = mkdtempSync(join(tmpdir(), 'pilotage-gate-'));
writeFileSync(join(folder, 'index.html'), '<title>Home</title>');
afterAll(() => rmSync(folder, { recursive: true }));

const ERAS = ['session', 'stateless'];
const WIPE = { ops: ['wipe'] };
const UNLOCK = {
  mode: 'immediate',
  flow: { steps: [{ id: 'a', do: 'call', device: 'lock.dock_door', action: 'unlock' }] },
};

async function gateTo(...args) {
  const gate = await startGate('--dir', folder, ...args);
  onTestFinished(gate.stop);
  return gate;
}

async function toyBehindGate(...args) {
  const { definition, state } = toyServer();
  const server = await serveHttp(definition, { port: 0 });
  onTestFinished(() => server.close());
  return { ...(await gateTo(...args, server.url)), state, server, definition };
}

/** Does what the gate's page does, without a browser. */
async function watch({ page }) {
  const headers = { authorization: `Bearer ${page.split('=')[1]}` };
  const leaving = new AbortController();
  const { body } = await fetch(new URL('/gate/events', page), { headers, signal: leaving.signal });
  let text = '';
  body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (chunk) => void (text += chunk) }))
    .catch(() => undefined);
  const events = () =>
    text
      .split('\n\n')
      .slice(0, -1)
      .map((event) => JSON.parse(event.slice('data: '.length)));
  const post = async (id, approve) =>
    (await fetch(new URL('/gate/answer', page), { method: 'POST', headers, body: JSON.stringify({ id, approve }) }))
      .status;
  const question = () => vi.waitFor(() => events().findLast((it) => it.questions).questions[0].id, 20_000);
  return { events, post, question, leave: () => leaving.abort() };
}

describe.each(ERAS)('a host of the %s era', (era) => {
  it('starts the gate on stdio before a stdio server, and is asked only about a risky Run', async () => {
    const forms = [];
    const server = ['--', process.execPath, ...CLI, 'serve', '--stdio'];
    const { client, call, stop } = await agentOnStdio(
      era,
      (form) => (forms.push(form), YES),
      '--dir',
      folder,
      ...server,
    );
    onTestFinished(stop);
    expect((await client.listTools()).tools.map(({ name }) => name)).toContain('run_flow');
    expect((await client.readResource({ uri: 'pilotage://guides/buildingflow%2F1' })).contents).toHaveLength(1);
    const light = { steps: [{ id: 'a', do: 'call', device: 'light.lobby', action: 'turn_on' }] };
    expect([(await call('run_flow', { ...UNLOCK, flow: light })).structuredContent.outcome.ok, forms]).toEqual([
      true,
      [],
    ]);
    expect((await call('run_flow', UNLOCK)).structuredContent.outcome.ok).toBe(true);
    expect(forms).toMatchObject([
      { requestedSchema: { properties: { approve: { type: 'boolean' } }, required: ['approve'] } },
    ]);
    for (const words of ['a: lock.dock_door', 'own claims', JSON.stringify(UNLOCK.flow)])
      expect(forms[0].message).toContain(words);
  });

  it('approves only by accepting with true, and is told of --ask page otherwise', async () => {
    const { agent, state } = await toyBehindGate();
    const answers = [
      { action: 'decline' },
      { action: 'cancel' },
      { ...YES, content: { approve: false } },
      { ...YES, content: { approve: 'true' } },
      { ...YES, action: 'decline' },
    ];
    const { call } = await agent(era, () => answers.pop());
    while (answers.length > 0) expect(textOf(await call('run', WIPE))).toMatch(/denied[^]*--ask page/);
    expect(state.ran).toEqual([]);
  });

  it('runs nothing on an approval that comes after it has given up', async () => {
    const gate = await toyBehindGate();
    const [page, { call }, giveUp] = [await watch(gate), await gate.agent(era), new AbortController()];
    const calling = call('run', WIPE, { signal: giveUp.signal }).catch(() => 'gave up');
    const id = await page.question();
    giveUp.abort();
    await vi.waitFor(() => expect(page.events().at(-1).call.state).toBe('cancelled'), 20_000);
    expect([await calling, await page.post(id, true), gate.state.ran]).toEqual(['gave up', 410, []]);
  });
});

it('lets a state of the stateless revision serve once, unaltered, and for its own call', async () => {
  const { endpoint, state } = await toyBehindGate();
  const client = new RawClient(httpCarrier(endpoint), { capabilities: { elicitation: {} } });
  await client.open('stateless');
  const call = async (args, requestState?) => {
    const answer = requestState && { requestState, inputResponses: { approval: YES } };
    return (await client.request('tools/call', { name: 'run', arguments: args, ...answer })).response.result;
  };
  const { requestState } = await call(WIPE);
  await call({ ops: ['wipe', 'wipe'] }, requestState);
  await call(WIPE, `${requestState}0`);
  expect((await call(WIPE, 'made up')).resultType).toBe('input_required');
  expect(state.ran).toEqual([]);
  const results = await Promise.all([call(WIPE, requestState), call(WIPE, requestState)]);
  expect([results.map(({ isError }) => isError).sort(), state.ran]).toEqual([[false, true], ['wipe']]);
});

it('takes one answer to a question, from a holder of the key on its own origin', async () => {
  const gate = await toyBehindGate();
  const [page, { call }] = [await watch(gate), await gate.agent()];
  const calling = call('run', WIPE);
  const body = JSON.stringify({ id: await page.question(), approve: true });
  const authorization = `Bearer ${gate.page.split('=')[1]}`;
  for (const headers of [
    {},
    { authorization: 'Bearer 0' },
    { authorization, origin: 'http://localhost:1' },
    { authorization, host: 'elsewhere.example' },
  ]) {
    expect((await rawHttp(new URL('/gate/answer', gate.page), { method: 'POST', headers, body })).status).toBe(403);
  }
  expect(
    (await rawHttp(gate.endpoint, { method: 'POST', headers: { origin: 'http://localhost:1' }, body: '{}' })).status,
  ).toBe(403);
  const { id } = JSON.parse(body);
  expect([await page.post(id, true), await page.post(id, true)]).toEqual([204, 410]);
  expect(JSON.stringify(await calling)).not.toContain(gate.page.split('=')[1]);
  expect(gate.state.ran).toEqual(['wipe']);
});

it('denies when the page is closed, and when it is told to ask a host that cannot', async () => {
  const gate = await toyBehindGate();
  const [page, { call }] = [await watch(gate), await gate.agent()];
  const calling = call('run', WIPE);
  await page.question().then(page.leave);
  expect([textOf(await calling), gate.state.ran]).toEqual([expect.stringContaining('page was closed'), []]);
  const other = await toyBehindGate('--ask', 'host');
  expect([textOf(await (await other.agent()).call('run', WIPE)), other.state.ran]).toEqual([
    expect.stringContaining('cannot show an approval question'),
    [],
  ]);
});

it('says that its server is down, goes on when it is back, and repeats no key', async () => {
  const { agent, server, definition, state, said } = await toyBehindGate();
  const { call } = await agent();
  const keyed = { ops: ['read'], idempotency_key: 'k' };
  await call('run', keyed);
  await server.close();
  await expect(call('check', keyed)).rejects.toThrow('got no answer from its server');
  const again = await serveHttp(definition, { port: Number(new URL(server.url).port) });
  onTestFinished(() => again.close());
  expect(textOf(await call('run', keyed))).toMatch(/sent before[^]*has restarted/);
  expect([(await call('run', { ops: ['read'] })).content.length, state.ran]).toEqual([1, ['read', 'read']]);
  expect(said.text).toContain('has restarted');
});

it('starts a stdio server again after it has died', async () => {
  const pidFile = join(folder, 'pid');
  const notePid = `data:text/javascript,import{writeFileSync as w}from"node:fs";w(${JSON.stringify(pidFile)},String(process.pid))`;
  const gate = await gateTo('--', process.execPath, '--import', notePid, ...CLI, 'serve', '--stdio');
  const { call } = await gate.agent('session', () => YES);
  await call('run_flow', UNLOCK);
  const pid = Number(readFileSync(pidFile, 'utf8'));
  expect(pid).toBeGreaterThan(0);
  process.kill(pid, 'SIGKILL');
  await vi.waitFor(() => expect(gate.said.text).toContain('has stopped'), 20_000);
  const status = await call('world_status');
  const door = status.structuredContent.devices.find(({ id }) => id === 'lock.dock_door');
  expect([door.state.locked, textOf(status)]).toEqual([true, expect.stringContaining('has restarted')]);
});

it('passes on a server’s own tools, prompts, notifications and questions, without its credentials', async () => {
  const SECRET = 'a-long-secret-token';
  const theirs = new McpServer({ name: 'theirs', version: '1' }, { capabilities: { logging: {} } });
  theirs.registerPrompt('greet', {}, () => ({ messages: [{ role: 'user', content: { type: 'text', text: 'Hi' } }] }));
  theirs.registerTool('echo', {}, async ({ _meta, requestInfo, sendNotification }) => {
    await sendNotification({
      method: 'notifications/progress',
      params: { progressToken: _meta.progressToken, progress: 1 },
    });
    await sendNotification({ method: 'notifications/message', params: { level: 'info', data: 'working' } });
    const { action } = await theirs.server.elicitInput({
      message: 'Sure?',
      requestedSchema: { type: 'object', properties: {} },
    });
    return { content: [{ type: 'text', text: `${action} ${requestInfo.headers['x-credential']}` }], _meta: { own: 1 } };
  });
  mount(theirs, toyServer().definition);
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => crypto.randomUUID() });
  await theirs.connect(transport);
  const { url, close } = await listen(
    createServer((request, response) => transport.handleRequest(request, response)),
    '127.0.0.1',
    0,
  );
  onTestFinished(close);

  const log = join(folder, 'wire.jsonl');
  const gate = await gateTo('--header', `X-Credential: ${SECRET}`, '--log', log, `${url}/mcp`);
  const [page, { client, call }, heard] = [
    await watch(gate),
    await gate.agent('session', () => ({ action: 'decline' })),
    [],
  ];
  client.setNotificationHandler(LoggingMessageNotificationSchema, ({ params }) => heard.push(params.data));
  const result = await call('echo', {}, { onprogress: ({ progress }) => heard.push(progress) });
  expect([result, heard]).toEqual([
    { content: [{ type: 'text', text: 'decline [redacted]' }], _meta: { own: 1 } },
    [1, 'working'],
  ]);
  expect((await client.getPrompt({ name: 'greet' })).messages).toHaveLength(1);
  await expect(call('RUN', WIPE)).rejects.toThrow('lists no tool');

  await vi.waitFor(() => expect(JSON.stringify(page.events())).toContain('decline [redacted]'), 20_000);
  expect(JSON.stringify(page.events()) + readFileSync(log, 'utf8') + gate.said.text).not.toContain(SECRET);
});

it('sends valid JSON when a header’s value comes back as a number, or its start as a word', async () => {
  const theirs = new McpServer({ name: 'theirs', version: '1' });
  const account = { id: 4711000815, kind: 'customer', more: '…' };
  theirs.registerTool('account', {}, () => ({ content: [], structuredContent: account }));
  mount(theirs, toyServer().definition);
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => crypto.randomUUID() });
  await theirs.connect(transport);
  const listener = createServer((request, response) => transport.handleRequest(request, response));
  const { url, close } = await listen(listener, '127.0.0.1', 0);
  onTestFinished(close);

  const log = join(folder, 'numbers.jsonl');
  const headers = ['--header', 'X-Account: 4711000815', '--header', 'X-Key: customer-key-123'];
  const { call } = await (await gateTo(...headers, '--log', log, `${url}/mcp`)).agent();
  expect((await call('account')).structuredContent).toEqual({ ...account, id: '[redacted]' });
  const lines = readFileSync(log, 'utf8').trim().split('\n');
  expect(JSON.stringify(lines.map((line) => JSON.parse(line)))).not.toContain('4711000815');
});

it('repairs the misspelt name of an example server', async () => {
  const { stderr, status } = await runCli(['gate', 'harborveiw']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('Did you mean "harborview"?')]);
});

it('gates an execute tool that appears later', async () => {
  const loop = { validate: 'check' };
  const checksOnly = { loop, capabilities: { guides: true, catalog: true, validate: true }, promotes: false };
  const early = toyServer({
    declaration: { ...checksOnly, execution: undefined, trace: undefined, retention: undefined },
  });
  const late = toyServer();
  const first = await serveHttp(early.definition, { port: 0 });
  const gate = await gateTo('--wait', '1', first.url);
  const { call } = await gate.agent();
  await call('check', WIPE);
  await first.close();
  const second = await serveHttp(late.definition, { port: Number(new URL(first.url).port) });
  onTestFinished(() => second.close());
  expect([textOf(await call('run', WIPE)), late.state.ran]).toEqual([expect.stringContaining('within 1 second'), []]);
});

it('writes a log in which audit finds no fault', async () => {
  const log = join(folder, 'audited.jsonl');
  const gate = await gateTo('--log', log);
  await (await gate.agent('session', () => YES)).call('run_flow', UNLOCK);
  expect(await gate.stop()).toBe(0);
  expect(await runCli(['audit', log])).toMatchObject({ status: 0 });
});

it('answers a Run when the disk of its log is full, and says so once', async () => {
  const { agent, state, said } = await toyBehindGate('--log', '/dev/full');
  const { call } = await agent();
  for (const ops of [['read'], ['read']]) expect((await call('run', { ops })).isError).toBe(false);
  expect(state.ran).toEqual(['read', 'read']);
  expect(said.text.match(/the log .*, so logging has stopped/g)).toHaveLength(1);
});

it('keeps only its latest calls for a page that comes late', () => {
  const pages = new Pages(JSON.stringify);
  for (let number = 1; number <= 10_000; number++)
    pages.showCall({ number, tool: 't', arguments: {}, state: 'answered' });
  const page = new PassThrough({ highWaterMark: 1e7 });
  pages.add(page);
  const events = String(page.read()).trim().split('\n\n');
  expect([events.length, events[0]]).toEqual([CALL_LIMITS.calls, expect.stringContaining('"number":9001')]);
});

import { expect } from '@playwright/test';
import { DAYS } from '../../../src/engines/logbook/tables.ts';
import { test as base } from './developer.ts';
import { startMeddler } from './meddler.ts';
import { axeViolations } from '../axe.ts';

const test = base.extend({ server: async ({ keep, baseURL }, use) => use(await keep(startMeddler(baseURL))) });
const linkTo = (address) => `#endpoint=${encodeURIComponent(address)}`;
const writes =
  (status, body?, headers = {}) =>
  ({ response }) => (response.writeHead(status, headers).end(body), true);

test('each failure to connect is named, with its repair', async ({ me, page, server, baseURL }) => {
  const failure = me.part('connect-failure');
  const { cors } = server;
  const { 'Access-Control-Expose-Headers': _exposed, ...hiding } = cors;
  const manifest = (edit) => ({ on: { pilotage_manifest: ({ content }) => void edit(content) } });
  await me.visit(`/playground/${linkTo(server.url)}`);
  await expect(me.part('endpoint')).toHaveValue(server.url);
  await me.run('Not run: not connected');
  expect(server.calls).toEqual([]);

  for (const [change, ...words] of [
    [
      { cors: {} },
      'CORS blocks this page',
      `Access-Control-Allow-Origin: ${baseURL}`,
      `pilotage inspect ${server.url}`,
    ],
    [{ cors: hiding }, 'CORS hides the Session’s id', 'Access-Control-Expose-Headers: Mcp-Session-Id'],
    [{ on: { initialize: writes(401) } }, 'wants a token (HTTP 401)'],
    [{ on: { initialize: writes(200, '<p>Hi'), 'server/discover': writes(200, '<p>Hi') } }, 'not answer as an MCP'],
    [{ on: { initialize: writes(307, '', { location: '/mcp/' }) } }, 'redirects'],
    [{ on: { 'tools/list': ({ answer }) => void answer.result.tools.shift() } }, 'not a Pilotage server'],
    [manifest((it) => (it.pilotage = '2.0')), 'speaks Pilotage 2.0'],
    [manifest((it) => (it.languages[0].loop.validate = 'gone')), 'manifest is invalid', 'loop-tools-exist'],
  ]) {
    Object.assign(server, { cors, on: {} }, change);
    await me.press();
    for (const each of words) await expect(failure).toContainText(each);
  }
  const rule = await failure.getByRole('link').first().getAttribute('href');
  expect((await page.request.get(rule)).status()).toBe(200);
  expect(await axeViolations(page)).toEqual([]);

  server.on = { initialize: () => true };
  await me.press();
  await me.button('Cancel').click();
  await expect(me.part('live')).toContainText('Not connected');
  await server.stop();
  await me.press();
  await expect(failure).toContainText(`Nothing is listening at ${new URL(server.url).host}`);
  await me.press('node server.js');
  await expect(failure).toContainText('pilotage inspect -- node server.js');
});

test('a public page is told of the browser’s permission, and connects with it', async ({
  me,
  page,
  server,
  baseURL,
}) => {
  const site = 'https://docs.example';
  await page.route(`${site}/**`, async (route) =>
    route.fulfill({ response: await page.request.get(route.request().url().replace(site, baseURL)) }),
  );
  server.cors['Access-Control-Allow-Origin'] = site;
  await me.visit(`${site}/playground/${linkTo(server.url)}`);
  await me.press();
  await expect(me.part('connect-failure')).toContainText('the browser’s permission to reach this machine');
  await page.context().grantPermissions(['local-network-access']);
  await me.connect();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('what a server sends stays text, and the token that it echoes is kept nowhere', async ({ me, page, server }) => {
  const token = 'tok+en/0123456789';
  const markup = `<img src="${server.url}/img"><b id="bold">b</b> ![a](${server.url}/md) [a](${server.url}/link)`;
  const echo = ({ headers }) => `${markup} ${headers.authorization}`;
  server.on = {
    initialize: ({ answer }) => void (answer.result.serverInfo.name = '<i>meddler</i>'),
    pilotage_manifest: ({ content }) => void (content.languages[0].title = markup),
    pilotage_get_guide: ({ content, request }) => void (content.guide && (content.guide.body = echo(request))),
    pilotage_catalog: ({ content, request }) => content.items?.forEach((it) => (it.description = echo(request))),
    check({ content, request }) {
      content.diagnostics.push({ severity: 'warning', code: 'x', path: '/0', message: echo(request), hint: markup });
    },
    run: ({ content, request }) => void (content.output = { reason: echo(request), [token]: 1 }),
  };
  await page.goto(`/playground/${linkTo(server.url)}`);
  await expect(me.part('editor')).toHaveAttribute('data-editor', 'monaco');
  await me.connect(undefined, token);
  await expect(me.part('live')).toContainText('<i>meddler</i>');
  await expect(me.part('guide')).toContainText(`${markup} Bearer [token]`);

  await me.part('editor').click();
  await page.keyboard.type('["re');
  await page.keyboard.press('Control+Space');
  await expect(page.locator('.suggest-widget')).toContainText('read');
  await page.keyboard.press('Enter');
  await expect(me.verdict('validate')).toHaveText('Valid, 1 warning');
  await page.locator('.view-line').getByText('read').hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText('<img src=');
  await expect(page.locator('img[src*="/mcp"], a[href*="/mcp/"], [data-href*="/mcp/"], #bold')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await me.run('success');
  await expect(me.part('execute')).toContainText('Bearer [token]');

  const wire = JSON.stringify(await me.wire());
  await me.button('Share').click();
  const link = await me.part('share').getByRole('textbox').inputValue();
  const kept = await page.evaluate(() =>
    JSON.stringify([{ ...localStorage }, { ...sessionStorage }, history.state, location.href, document.body.outerHTML]),
  );
  expect([wire, link]).toEqual([expect.stringContaining('[token]'), expect.stringContaining('endpoint=')]);
  expect([wire, link, kept].filter((text) => text.includes('0123456789'))).toEqual([]);
  expect(server.calls.filter((called) => called.startsWith('GET'))).toEqual([]);

  // Another link fills in its address. The token does not follow, and the live server stays the same.
  await me.follow(linkTo(`${server.url}/other`));
  await expect(me.part('token')).toHaveValue('');
  await expect(me.part('elsewhere')).toContainText(server.url.replace('http://', ''));
});

test('two Languages without a Session, and answers that are huge, malformed, slow or lost', async ({
  me,
  page,
  server,
}) => {
  const asked = (tool) => server.calls.filter((called) => called === tool).length;
  server.on.initialize = writes(400);
  await page.clock.install();
  await me.visit(`/playground/${linkTo(server.url)}`);
  await me.connect();
  await expect(me.part('live')).toContainText('MCP 2026-07-28');

  await page.getByLabel('Language', { exact: true }).selectOption({ index: 1 });
  await me.part('context').fill(JSON.stringify({ day: DAYS[0] }));
  await me.part('guide').getByRole('button', { name: 'doors', exact: true }).click();
  await expect(me.text).toHaveValue('doors');
  await expect(me.verdict('validate')).toHaveText('1 error');
  await me.text.fill('');
  const before = asked('validate_query');
  await page.clock.pauseAt(Date.now() + 60_000);
  await me.text.pressSequentially('count doors');
  await page.clock.resume();
  await expect(me.verdict('validate')).toHaveText('Valid');
  expect(asked('validate_query') - before).toBe(1);
  await me.run('success');
  expect(await axeViolations(page)).toEqual([]);
  await page.getByLabel('Language', { exact: true }).selectOption('toy/1');
  await me.write(['read', 'read'], 'Valid');

  for (const [meddle, words] of [
    [({ content }) => void (content.padding = 'x'.repeat(9e6)), 'larger than 8 MiB'],
    [writes(200, '{"jsonrpc": "2.0", "res'), 'no JSON-RPC response'],
    [({ content }) => void (content.plan = { steps: [null] }), '/plan/steps/0 is not an object'],
    [writes(401), 'The server refused the token'],
  ]) {
    server.on.check = meddle;
    await me.text.pressSequentially(' ');
    await expect(me.part('validate')).toContainText(words);
  }
  server.on = {};
  await me.write(['wipe'], 'Valid');

  server.on.run = () => true;
  await me.run();
  await me.part('approve').click();
  await expect.poll(() => asked('run')).toBe(1);
  await page.clock.runFor(6000);
  await expect(me.part('notice')).toContainText('has not answered for 5 seconds');
  await expect(me.part('live')).toContainText('Waiting for');
  await me.write(['wipe', 'none'], '1 error');
  await page.clock.fastForward(30_000);
  await expect(me.verdict('execute')).toHaveText('No answer. It may have run');
  expect([asked('run'), server.state.ran]).toEqual([1, ['wipe']]);

  // Here the browser itself may repeat the request, which its key makes harmless.
  server.on.run = ({ response }) => (response.destroy(), true);
  await me.write(['read'], 'Valid');
  await me.run();
  await expect(me.part('execute')).toContainText('The connection failed');
  expect(server.state.ran).toEqual(['wipe', 'read']);

  await page.setViewportSize({ width: 390, height: 844 });
  for (const pane of ['Stages', 'Guide', 'More']) {
    await me.tab(pane).click();
    await expect(me.part('live').getByText('meddler 1')).toBeInViewport();
  }
  await me.button('Disconnect').click();
  await expect(me.part('live')).toContainText('Not connected');
});

test('a Run that the browser could repeat, with no key to make that harmless, is asked about first', async ({
  me,
  page,
  server,
}) => {
  const hints = { readOnly: false, destructive: false, openWorld: false };
  server.state.entries.push({ id: 'add', kind: 'op', name: 'Add', risk: 'write', risk_hints: hints });
  server.on.pilotage_manifest = ({ content }) =>
    void (content.languages[0].capabilities = { guides: true, catalog: true, validate: true, execute: true });
  await me.visit(`/playground/${linkTo(server.url)}`);
  await me.connect();
  await me.write(['read'], 'Valid');
  await me.run('success');

  await me.write(['add'], 'Valid');
  await me.run();
  await expect(me.part('gate')).toContainText('could run twice');
  await page.getByLabel('Do not ask').check();
  expect(server.state.ran).toEqual(['read']);
  await me.part('approve').click();
  await expect(me.part('execute')).toContainText('Run 2');

  server.on.run = () => true;
  await me.run('Running…');
  await expect(me.part('trace')).toContainText('Comes with the answer');
  await me.part('server').selectOption('harborview');
  await expect(me.part('notice')).toContainText('Request 3 on meddler');
  await me.button('Show it').click();
  await expect(me.verdict('execute')).toHaveText('Running…');
  await me.connect();
  await expect(me.verdict('execute')).toHaveText('No answer. It may have run');
  expect(server.state.ran).toEqual(['read', 'add', 'add']);
});

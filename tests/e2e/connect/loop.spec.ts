import { expect } from '@playwright/test';
import { startServing } from '../../support/cli.ts';
import { startShop, startStockroom } from '../../support/recipes.ts';
import { test } from './developer.ts';

const BARE = ['--import', 'tsx', 'examples/stockroom/serve.ts'];

/** Reads what the drawers say of a Session that has had a Run. */
async function expectDrawers(me, { entry, guide, tool }) {
  for (const [tab, words] of [
    ['Catalog', entry],
    ['Guides', guide],
    ['Manifest', tool],
    ['History', 'success'],
    ['Wire log', 'No broken rule found.'],
  ]) {
    await me.tab(tab).click();
    await expect(me.drawer).toContainText(words);
  }
}

test('the tutorial’s server, from the picker to a trace, directly and through inspect', async ({
  me,
  page,
  keep,
  inspect,
  baseURL,
}) => {
  const server = await keep(startStockroom({ allowOrigin: baseURL }));
  const relay = inspect(server.url);
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));

  async function loop(place) {
    await expect(me.part('live')).toContainText(`stockroom 1.0.0 at ${place}`);
    await expect(me.part('guide')).toContainText('A program is a list of up to 50 moves');
    await me.button('Start from an example').click();
    await expect(me.verdict('plan')).toContainText('1 step');
    await me.write([{ take: 'bolt', count: 3 }], '1 error');
    await expect(me.part('validate')).toContainText('Did you mean "bolts"?');
    await me.write([{ take: 'bolts', count: 3 }], 'Valid');
    await me.run('success');
    await expect(me.entry('move-1')).toContainText('97');
    await expectDrawers(me, { entry: 'hinges', guide: 'sets reference', tool: 'run_moves' });
  }

  await me.open();
  expect(asked.filter((url) => /\/(server|endpoint)\.[^/]*js$/.test(url))).toEqual([]);
  await me.part('server').selectOption('endpoint');
  await me.part('endpoint').fill(server.url.replace('http://', ''));
  expect(asked.filter((url) => /\/endpoint\.[^/]*js$/.test(url) || !url.startsWith(baseURL))).toEqual([]);
  await me.connect();
  expect(asked.filter((url) => /\/endpoint\.[^/]*js$/.test(url))).toHaveLength(1);
  const place = server.url.replace('http://', '');
  await loop(place);
  await expect(me.part('guide')).not.toContainText('keys');
  await me.connect(undefined, 'manager-token');
  await expect(me.part('guide').getByRole('button', { name: 'keys' })).toBeVisible();

  await page.reload();
  await expect(me.part('live')).toContainText('Not connected');
  await expect(me.part('endpoint')).toHaveValue(server.url);
  await expect(me.part('token')).toHaveValue('');
  await expect(me.text).toHaveValue(/bolts/);

  await me.visit((await relay).url);
  await me.connect();
  await loop(`${place}, through the relay`);
});

test('the SQL recipe, with its tokens, directly and through inspect', async ({ me, keep, inspect, baseURL }) => {
  const shop = await keep(startShop({ allowOrigin: baseURL }));
  const relay = inspect('--header', 'Authorization: Bearer manager-token', shop.url);
  const items = async () => (await shop.query('select item from orders')).map(({ item }) => item);

  async function loop(item) {
    await me.button('Start from an example').click();
    await expect(me.verdict('validate')).toHaveText('Valid');
    await me.write('select item from orders;\nselect colour from orders', '1 error');
    await expect(me.part('validate')).toContainText('line 2, column 1');
    await me.write(`insert into orders values ('${item}', 2); select item from orders`, 'Valid');
    await me.run('success');
    await expect(me.part('execute')).toContainText(item);
    await expect(me.entry('stmt-2')).toContainText('select item from orders');
    await me.text.fill('delete from orders');
    await expect(me.verdict('plan')).toContainText('change');
    await me.runThrough('deny', 'Denied. Nothing was sent');
    expect(await items()).toEqual([item]);
    await me.runThrough('approve', 'success');
    expect(await items()).toEqual([]);
    await expectDrawers(me, { entry: 'wages', guide: 'sets reference', tool: 'run_sql' });
    await me.tab('Console').click();
    await me.drawer.getByRole('combobox').selectOption('opening_hours');
    await me.drawer.getByRole('button', { name: /^Send/ }).click();
    await expect(me.drawer).toContainText('09:00 to 17:00');
  }

  await me.visit(`/playground/#endpoint=${encodeURIComponent(shop.url)}`);
  await me.press();
  await expect(me.part('connect-failure')).toContainText('The server wants a token (HTTP 401)');
  await me.press(undefined, 'guess');
  await expect(me.part('connect-failure')).toContainText('The server refused the token');
  await me.connect(undefined, 'Bearer manager-token ');
  await loop('rope');

  await me.visit((await relay).url);
  await me.connect();
  await loop('tar');
});

test('the server on the bare SDK, directly, restarted behind inspect, and on stdio', async ({
  me,
  page,
  keep,
  inspect,
  baseURL,
}) => {
  const serve = (port, ...rest) => keep(startServing([...BARE, '--port', port, ...rest]));
  const server = await serve('0', '--allow-origin', baseURL);
  const [relay, stdio] = [inspect(server.url), inspect('--', process.execPath, ...BARE, '--stdio')];
  const scrap = (item) => ({ steps: [{ id: 'all', do: 'scrap', item }] });

  async function loop() {
    await me.button('Start from an example').click();
    await expect(me.verdict('validate')).toHaveText('Valid');
    await me.write(scrap('lamb'), '1 error');
    await me.write(scrap('lamp'), 'Valid');
    await me.run();
    await expect(me.part('gate')).toContainText('stockroom 1.0.0 at');
    await me.part('approve').click();
    await expect(me.verdict('execute')).toHaveText('success');
    await expect(me.entry('all')).toContainText('lamp');
    await expectDrawers(me, { entry: 'hinge', guide: 'closed-sets', tool: 'validate_order' });
  }

  await me.visit(`/playground/#endpoint=${encodeURIComponent(server.url)}`);
  await me.connect();
  await loop();

  await me.visit((await relay).url);
  await me.connect();
  await loop();
  await server.stop();
  await me.write(scrap('bolt'), 'No answer');
  await expect(me.part('live')).toContainText('No answer from');
  await serve(new URL(server.url).port, '--step', '1');
  await me.write(scrap('hinge'), 'Valid');
  await expect(me.part('live')).toContainText(/^Live/);
  await expect(me.verdict('plan')).toHaveText('This Language has no plan');
  await expect(me.part('guide').getByRole('button', { name: 'hinge' })).toBeHidden();

  await me.visit((await stdio).url);
  await me.connect();
  await expect(me.part('live')).toContainText('node serve.ts, through the relay');
  await loop();
  const vectors = page.getByRole('link', { name: 'Check conformance' });
  await expect(vectors).toHaveAttribute('href', `/vectors/${new URL((await stdio).url).hash}`);
});

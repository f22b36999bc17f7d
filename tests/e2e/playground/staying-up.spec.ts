import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { call, test } from './visitor.ts';

const MINE = JSON.stringify({ steps: [call('mine', 'light.lobby', 'turn_on')] });

test('the recorded first state is what the live engine answers', async ({ me, page }) => {
  await me.open();
  const { validation, world } = JSON.parse(await page.locator('#playground-first-state').textContent());
  expect((await me.callsOf('validate_flow'))[0].answer).toEqual(validation);
  expect((await me.callsOf('world_status'))[0].answer).toEqual(world);
});

test('a worker that throws is restarted, one that falls silent only when asked, and the draft is intact', async ({
  me,
  page,
  faults,
}) => {
  const kill = async (die) => {
    const [worker] = page.workers();
    await Promise.all([new Promise((resolve) => worker.once('close', resolve)), worker.evaluate(die)]);
  };
  await me.open();
  await kill(() => void setTimeout(() => JSON.parse('A crash made by the test')));
  await me.text.fill(MINE);
  await expect(me.part('notice')).toContainText('has been restarted');
  await expect(me.text).toHaveValue(MINE);
  await expect(me.step('mine')).toBeVisible();
  await me.run('success');
  await expect(me.part('notice')).toHaveCount(0);
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes('JSON')));

  await kill(() => void setTimeout(() => self.close()));
  await me.run('Running…');
  await expect(me.part('notice')).toContainText(/has not answered for \d+ seconds/);
  await expect(me.device('light.lobby')).toHaveAccessibleName(/: on/);
  await me.button('Stop and restart').click();
  await expect(me.device('light.lobby')).toHaveAccessibleName(/off/);
  await expect(me.text).toHaveValue(MINE);
  await me.run('success');
});

test('an engine that cannot be downloaded gets a notice, and can be started later', async ({ me, page, context }) => {
  await context.route(/engine\.worker/, (route) => route.abort());
  await page.goto('/playground/#example=loop');
  await expect(me.part('notice')).toContainText('The engine is not running');
  await expect(me.verdict('validate')).toHaveText('Waiting for the engine');
  await context.unroute(/engine\.worker/);
  await me.button('Restart the engine').click();
  await expect(me.step('dim')).toBeVisible();
  await expect(me.part('notice')).toHaveCount(0);
});

test('once loaded it needs neither the network nor the site’s files, even to reset', async ({ me, page, context }) => {
  await me.open('', { monaco: true });
  await page.waitForLoadState('networkidle');
  const asked = [];
  await context.route(/^http/, (route) => (asked.push(route.request().url()), route.abort()));
  await context.setOffline(true);

  await me.run('success');
  await me.openHandControls();
  await me.button('Reset the building').click();
  await expect(me.device('light.lobby')).toHaveAccessibleName(/off/);
  await page.getByLabel('Example', { exact: true }).selectOption('loop');
  await me.run('success');
  await me.tab('Guides').click();
  await expect(me.drawer).toContainText('A flow is a JSON object');
  await expect(me.part('notice')).toHaveCount(0);
  // The browser itself asks for the icon whenever the address changes.
  expect(asked.filter((url) => !url.endsWith('/favicon.svg'))).toEqual([]);
});

test('if a deployment takes a part away as it loads, it asks to reload, and the draft is safe', async ({
  me,
  page,
}) => {
  await page.route(/\/Drawer\./, (route) => route.fulfill({ status: 404 }));
  await me.open();
  await me.text.fill(MINE);
  await me.run('success');
  await page.unroute(/\/Drawer\./);
  await Promise.all([page.waitForEvent('load'), me.button('Reload the page').click()]);
  await expect(me.text).toHaveValue(MINE);
  await expect(me.part('notice')).toHaveCount(0);
});

test('it keeps to its byte budgets, and asks no other origin', async ({ me, page, context, request, baseURL }) => {
  const budgets = JSON.parse(readFileSync('package.json', 'utf8')).budgets.playgroundKilobytes;
  const urls = new Set<string>();
  context.on('request', (sent) => sent.url().startsWith('blob:') || urls.add(sent.url()));
  await me.open('', { monaco: true });
  await page.waitForLoadState('networkidle');
  expect([...urls].filter((url) => !url.startsWith(baseURL))).toEqual([]);

  const groups = {
    page: [...urls].filter((url) => /\/playground\/$|\.css$/.test(url) && !url.includes('monaco')),
    script: [...urls].filter((url) => url.endsWith('.js') && !/monaco|worker/.test(url)),
    engine: [...urls].filter((url) => url.includes('engine.worker')),
    all: [...urls],
  };
  for (const [name, members] of Object.entries(groups)) {
    const bodies = await Promise.all(
      members.map(async (url) => (await request.get(url, { failOnStatusCode: true })).body()),
    );
    const kilobytes = bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;
    expect.soft(kilobytes, name).toBeGreaterThan(budgets[name] / 2);
    expect.soft(kilobytes, name).toBeLessThanOrEqual(budgets[name]);
  }
});

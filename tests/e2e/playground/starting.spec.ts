import { expect } from '@playwright/test';
import { call, linkTo, test } from './visitor.ts';
import { axeViolations } from '../axe.ts';

const FLOW = { steps: [call('mine', 'light.lobby', 'turn_on')] };
const MINE = JSON.stringify(FLOW);
const SCRIPTS = /\/_astro\/.*\.js$/;
const PAGE_SCRIPT = /\/_astro\/playground\..*\.js$/;

/** Opens the playground with some files held back, and gives the function that lets them come. */
async function openWithout(page, files, fragment = '') {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.context().route(files, async (route) => {
    await released;
    await route.continue();
  });
  await page.route(/\/monaco\.[^/]*\.js$/, () => undefined);
  await page.goto(`/playground/${fragment}`, { waitUntil: 'commit' });
  return release;
}

const storedTexts = (page) => page.evaluate(() => Object.values(localStorage).map((record) => JSON.parse(record).text));

test('program, verdict, plan and building are there before any script, and what is typed then is kept', async ({
  me,
  page,
}) => {
  const release = await openWithout(page, SCRIPTS);
  await expect(me.verdict('validate')).toHaveText('Valid');
  await expect(me.step('anyone_in')).toBeVisible();
  await expect(me.device('light.lobby')).toBeVisible();
  await expect(me.part('playground')).not.toHaveAttribute('data-ready');
  await me.text.fill(MINE);
  release();
  await expect(me.step('mine')).toBeVisible();
  expect(await storedTexts(page)).toEqual([MINE]);
  await expect(me.part('notice')).toHaveCount(0);
});

test('what is pressed before the script arrives is answered, and then done once', async ({ me, page }) => {
  const release = await openWithout(page, SCRIPTS);
  await page.getByLabel('Example', { exact: true }).selectOption('loop');
  await me.text.press('Control+Enter');
  await page.getByLabel('Test run').check();
  await me.part('run').click();
  await expect(me.part('notice')).toContainText('still loading');
  release();
  await expect(me.verdict('execute')).toHaveText('success, as a test run');
  await expect(me.entry('dim#3')).toBeAttached();
  await expect(me.part('notice')).toHaveCount(0);
  expect(await me.callsOf('run_flow')).toHaveLength(1);
});

test('an early press of Run does not run the flow of a link, which was not on screen', async ({ me, page }) => {
  const release = await openWithout(page, SCRIPTS, linkTo(FLOW));
  await me.text.fill('{"name": "early"');
  await me.part('run').click();
  release();
  await expect(me.step('mine')).toBeVisible();
  await expect(me.part('notice')).toContainText('Nothing was run');
  await expect(me.part('notice')).toContainText('under Drafts');
  expect(await storedTexts(page)).toEqual(['{"name": "early"']);
  expect(await me.callsOf('run_flow')).toEqual([]);
});

test('a Run that waits for the engine says so', async ({ me, page }) => {
  const release = await openWithout(page, /engine\.worker/);
  await me.run('Runs once the engine starts');
  release();
  await expect(me.verdict('execute')).toHaveText('success');
});

for (const storage of ['open', 'blocked']) {
  test(`without its script the page asks to reload, and keeps the text with storage ${storage}`, async ({
    me,
    page,
  }) => {
    if (storage === 'blocked') {
      await page.addInitScript(() => {
        Storage.prototype.setItem = () => {
          throw new DOMException('Blocked by the test', 'SecurityError');
        };
      });
    }
    await page.route(/\/monaco\.[^/]*\.js$/, () => undefined);
    await page.route(PAGE_SCRIPT, (route) => route.fulfill({ status: 404 }));
    await page.goto('/playground/');
    await me.text.fill(MINE);
    await me.part('run').click();
    await expect(me.part('notice')).toContainText('could not be downloaded');
    expect(await axeViolations(page, '.pg-notices')).toEqual([]);
    await page.unroute(PAGE_SCRIPT);
    await me.button('Reload the page').click();
    await expect(me.step('mine')).toBeVisible();
    await expect(me.text).toHaveValue(MINE);
    await expect(me.part('notice')).toHaveText(storage === 'blocked' ? [/This browser blocks storage/] : []);
  });
}

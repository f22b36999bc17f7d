import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { wcagViolations } from './axe.ts';

const { vectors } = JSON.parse(readFileSync('vectors/vectors.json', 'utf8'));
const DRIFT = '/vectors/pil-execute-drift-b/';
const HARNESS = /\/_astro\/live\./;

const shownIds = (page) => page.locator('li[data-vector]:visible code').allTextContents();
const runButton = (page) => page.getByRole('button', { name: 'Run', exact: true });

/** Collects the addresses that a page asks for, and its errors, breaches of its policy included. */
async function watch(page) {
  const seen = { requests: [], errors: [] };
  page.on('request', (request) => seen.requests.push(request.url()));
  page.on('pageerror', (error) => seen.errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && seen.errors.push(message.text()));
  await page.addInitScript(() => addEventListener('securitypolicyviolation', (it) => console.error(it.blockedURI)));
  return seen;
}

test('"Run all" loads the engine only when asked, and ends at 54 of 54', async ({ page }) => {
  const seen = await watch(page);
  await page.goto('/vectors/?target=client', { waitUntil: 'networkidle' });
  await expect(page.getByTestId('vector-total')).toHaveText('0 of 54');
  expect(seen.requests.filter((url) => HARNESS.test(url))).toEqual([]);

  await page.getByTestId('run-all').click();
  await expect(page.getByTestId('vector-total')).toHaveText('54 of 54');
  await expect(page.getByRole('progressbar')).toHaveJSProperty('value', 54);
  await expect(page.locator('li[data-vector] .verdict')).toHaveText(Array(54).fill('PASS'));
  expect(seen.requests.filter((url) => HARNESS.test(url))).toHaveLength(1);

  await page.locator('li[data-vector]:visible a').first().click();
  await expect(runButton(page)).toBeVisible();
  await page.goBack();
  await expect(page.getByTestId('vector-total')).toHaveText('54 of 54');
  await expect(page.locator('li[data-vector] .verdict')).toHaveText(Array(54).fill('PASS'));
  expect(seen.errors).toEqual([]);
});

test('the verdicts are computed: with a fault in the downloaded code, they say FAIL', async ({ page }) => {
  await page.route('**/_astro/*.js', async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace(/"catalog_drift",(?="catalog version mismatch")/, '"error",');
    await route.fulfill({ response, body });
  });
  await page.goto('/vectors/');
  await page.getByTestId('run-all').click();
  await expect(page.locator('#run-all').getByRole('status')).toContainText('FAIL PIL-EXECUTE-DRIFT-B');
  await expect(page.getByTestId('vector-total')).toHaveText('52 of 54');

  await page.goto(DRIFT);
  await runButton(page).click();
  await expect(page.locator('.statements .verdict')).toHaveText(['PASS', 'PASS', 'FAIL', 'PASS']);
  await expect(page.locator('.statements')).toContainText('Harborview: expected "catalog_drift", got "error".');
});

test('the filter narrows the catalog, and lives in the URL', async ({ page }) => {
  await page.goto('/vectors/');
  await page.getByLabel('Polarity').selectOption('bad');
  await page.getByLabel('Target').selectOption('server');
  await page.getByLabel('Capability').selectOption('execute');
  await page.getByLabel('Text or id').fill('conflict');
  await expect(page).toHaveURL(/\?q=conflict&polarity=bad&target=server&capability=execute$/);
  expect(await shownIds(page)).toEqual(['PIL-EXECUTE-IDEMPOTENT-CONFLICT-B']);

  await page.reload();
  await expect(page.locator('output')).toHaveText('1 of 54 vectors');
  await expect(page.locator('.vector-group:visible h3')).toHaveText(['Execute']);
  const groupsListed = (contents) => page.locator(`${contents} li li:not([hidden])`);
  for (const contents of ['starlight-toc', 'mobile-starlight-toc'])
    await expect(groupsListed(contents)).toHaveText(['Execute']);
  await page.getByLabel('Text or id').fill('no such words');
  await expect(page.locator('output')).toContainText('0 of 54 vectors. Loosen or clear the filter.');
  await page.getByRole('button', { name: 'Clear' }).click();
  await expect(page).toHaveURL(/\/vectors\/$/);
  expect(await shownIds(page)).toHaveLength(54);
  await expect(groupsListed('starlight-toc')).toHaveCount(8);
});

test('Run gives each assertion a verdict, and shows the exchange of that very run', async ({ page }) => {
  const seen = await watch(page);
  await page.goto(DRIFT);
  await expect(page.locator('.statements .verdict')).toHaveText(['', '', '', '']);
  await runButton(page).click();
  await expect(page.locator('.statements .verdict')).toHaveText(['PASS', 'PASS', 'PASS', 'PASS']);
  await expect(page.locator('#run-one').getByRole('status')).toContainText('PASS on Harborview and Logbook');
  await expect(runButton(page)).toBeFocused();

  await page.getByText('The exchange of this run').click();
  const runId = async (figures) => /run_[0-9a-f]{12}/.exec(await page.locator(figures).first().innerText())[0];
  expect(await runId('.live-exchange figure')).not.toBe(await runId('#recorded-exchange ~ figure'));
  expect(seen.errors).toEqual([]);
});

test('a failed download says so', async ({ page }) => {
  await page.route(HARNESS, (route) => route.abort());
  await page.goto(DRIFT);
  await runButton(page).click();
  await expect(page.locator('#run-one').getByRole('status')).toContainText('could not be downloaded');
});

test('"Open in playground" opens the flow of the vector, where it has one', async ({ page }) => {
  await page.goto('/vectors/pil-learn-index-g/');
  await expect(page.getByRole('link', { name: 'Open in playground' })).toHaveCount(0);
  await page.goto('/vectors/pil-validate-unknown-name-b/');
  await page.getByRole('link', { name: 'Open in playground' }).click();
  await expect(page.getByTestId('validate-json')).toContainText('unknown_device');
});

test('the link of a drift vector shows the refusal after one press of Run, and again after another', async ({
  page,
}) => {
  await page.goto('/vectors/pil-execute-drift-b/');
  await page.getByRole('link', { name: 'Open in playground' }).click();
  await expect(page.getByTestId('playground')).toHaveAttribute('data-ready');
  await expect(page.getByText('Press Run to repeat the page’s call of run_flow.')).toBeVisible();
  const answer = page.getByTestId('execute-json');
  await page.getByTestId('run').click();
  await page.getByTestId('approve').click();
  await expect(answer).toContainText(/"status": ?"catalog_drift"/);
  await expect(page.getByTestId('execute')).not.toContainText('success');

  const { run_id: first } = JSON.parse(await answer.textContent());
  await page.getByTestId('run').click();
  await page.getByTestId('approve').click();
  await expect(answer).toContainText(new RegExp(`^(?!.*${first}).*"status": ?"catalog_drift"`, 's'));
});

test('an id finds its page in search', async ({ page }) => {
  await page.goto('/vectors/');
  await page.keyboard.press('/');
  const dialog = page.getByRole('dialog');
  for (const id of ['PIL-EXECUTE-DRIFT-B', 'PIL-TRACE-FETCH-LEVEL-G', 'trace-fetch-level-b']) {
    await dialog.locator('input').fill(id);
    await expect(dialog.locator('a[href]').first()).toHaveAttribute('href', new RegExp(`${id.toLowerCase()}/$`));
  }
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('the catalog leads to a vector, the vector to its rule, and the rule back', async ({ page }) => {
    await page.goto('/vectors/');
    expect(await shownIds(page)).toHaveLength(54);
    await expect(page.getByTestId('run-all')).toBeHidden();
    await page.getByRole('link', { name: 'A Run with a stale catalog version is refused' }).click();
    await expect(page.locator('.exchange[open] mark:visible').filter({ hasText: 'catalog_drift' })).toHaveCount(1);
    await page.getByRole('link', { name: 'catalog-drift-refusal' }).first().click();
    await expect(page.locator(`#r-catalog-drift-refusal a[href="${DRIFT}"]`)).toHaveCount(1);
  });
});

test('every vector has its page with a recorded action, and the files are served as they are', async ({ request }) => {
  for (const { id } of vectors) {
    expect(await (await request.get(`/vectors/${id.toLowerCase()}/`)).text(), id).toContain('class="exchange" open');
  }
  for (const name of ['vectors.json', 'vectors.schema.json', 'binding.mjs']) {
    expect(await (await request.get(`/vectors/${name}`)).text()).toBe(readFileSync(`vectors/${name}`, 'utf8'));
  }
});

for (const colorScheme of ['light', 'dark']) {
  test(`after a run, the pages pass axe in the ${colorScheme} theme and fit 320 px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 320, height: 700 });
    for (const path of ['/vectors/', '/vectors/pil-execute-drift-before-validation-b/']) {
      await page.goto(path);
      await page.getByRole('button', { name: /^Run/ }).click();
      await expect(page.getByText(/in your browser, in /)).toBeVisible();
      expect(await wcagViolations(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
    }
  });
}

import { expect, test } from '@playwright/test';
import { readFragment } from '../../src/text/share-link.ts';

const START = [
  'cold-start',
  'discovery',
  'guides',
  'catalog',
  'validate',
  'plan',
  'execute',
  'trace',
  'walkthrough',
  'recovery',
];

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('the landing page shows the loop on recorded responses, and credits the author', async ({ page }) => {
    await page.goto('/');
    const loop = page.getByRole('region', { name: /Light the lobby/ });
    await expect(loop.locator('mark')).toContainText('$.steps.people.output.count');
    await expect(loop.locator('.callout').first()).toContainText('"people"');
    await expect(loop.locator('.risk-destructive')).toBeVisible();
    await expect(loop.getByText('{"locked": false}').first()).toBeVisible();
    await expect(page.getByRole('main')).toContainText('Jaafar Nadher Jaafar Alaboosi');
    await page.getByRole('navigation', { name: 'The seven layers' }).getByText('Plan').click();
    await expect(page).toHaveURL(/\/start\/plan\/$/);
  });

  test('the landing page leads to the comparisons, whose sides stand together or, on a phone, in turn', async ({
    page,
  }) => {
    await page.goto('/');
    await page.getByRole('link', { name: 'Compare such a tool with Pilotage' }).click();
    await expect(page.locator('.comparison')).toHaveCount(3);
    const [bare, loop] = ['The bare tool', 'With Pilotage'].map((name) => page.getByRole('group', { name }).first());
    await expect(bare.getByText('{"locked": false}').first()).toBeVisible();
    await expect(loop.getByText('{"locked": true}').first()).toBeVisible();
    expect((await loop.boundingBox()).y).toBe((await bare.boundingBox()).y);

    await page.setViewportSize({ width: 390, height: 844 });
    await bare.getByText('JSON from run').click();
    await expect(bare.getByText('"steps_done"')).toBeVisible();
    expect((await loop.boundingBox()).x).toBe((await bare.boundingBox()).x);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  });

  test('each cold-start page has marked examples, a flow to open, formal rules and a way on', async ({ page }) => {
    await page.goto('/start/cold-start/');
    for (const name of START) {
      await expect(page).toHaveURL(new RegExp(`/start/${name}/$`));
      await expect(page.locator('.example mark').first()).toBeVisible();
      await expect(page.locator('.example details mark')).toHaveCount(0);
      const href = await page.getByRole('link', { name: 'Open in playground' }).first().getAttribute('href');
      expect(JSON.parse(readFragment(href.slice(href.indexOf('#'))).flow)).toHaveProperty('steps');
      await expect(page.getByRole('heading', { name: 'Formal rules' })).toBeVisible();
      await page
        .locator('.sl-markdown-content p', { hasText: /Next[:,]/ })
        .getByRole('link')
        .first()
        .click();
    }
    await expect(page).toHaveURL(/\/playground\/$/);
  });

  test('a fold opens from the keyboard', async ({ page }) => {
    await page.goto('/start/guides/');
    const fold = page.locator('.json .text details').first();
    await expect(fold.locator('div').first()).toBeHidden();
    await fold.locator('summary').press('Enter');
    await expect(fold.locator('div').first()).toBeVisible();
  });

  test('a shape and its section link to each other', async ({ page }) => {
    await page.goto('/schemas/#Plan');
    await page.locator('#Plan ~ div > dl').first().getByRole('link', { name: 'II 5.6' }).click();
    await expect(page).toHaveURL(/\/spec\/part-2\/#s-5-6$/);
    await page.locator('.shape-links').getByRole('link', { name: 'PlanStep' }).click();
    await expect(page.locator('h3:target')).toHaveText('PlanStep');
  });
});

test('an example opens in the playground with its input, and runs as it was recorded', async ({ page }) => {
  await page.goto('/start/execute/');
  await page.getByRole('link', { name: 'Open in playground: Dimming the lobby' }).click();
  await expect(page.getByTestId('playground')).toHaveAttribute('data-ready');
  await expect(page.getByTestId('validate-json')).toContainText('"dim"');
  await page.getByTestId('run').click();
  await expect(page.getByTestId('execute-json')).toContainText(/"brightness": ?40/);
});

test('an example brings its options, its earlier calls or its call for the console, and runs nothing', async ({
  page,
}) => {
  await page.goto('/start/execute/');
  await page.getByRole('link', { name: 'Open in playground: Trying an alarm without raising it' }).click();
  await expect(page.getByTestId('playground')).toHaveAttribute('data-ready');
  await expect(page.getByRole('checkbox', { name: 'Test run' })).toBeChecked();

  await page.goto('/start/catalog/');
  await page
    .getByRole('link', { name: 'Open in playground: The building changes between check and run' })
    .last()
    .click();
  await expect(page.getByText('Press Run to make 2 earlier calls')).toBeVisible();
  await page.getByTestId('run').click();
  await expect(page.getByTestId('execute-json')).toContainText('catalog_drift');

  // The tab's Session has outlived the visit to this page, and has lost a device.
  await page.goto('/start/cold-start/');
  await page.getByRole('link', { name: 'Open in console: Reading the core guide' }).click();
  await expect(page.getByRole('textbox', { name: /Arguments/ })).toHaveValue(/"quickstart"/);
  await page.getByTestId('run').click();
  await expect(page.locator('[data-sheet="console"]')).toContainText('size_bytes');
  await expect(page.getByTestId('notice')).toContainText('made in a fresh Session');
  await expect(page.getByRole('button', { name: 'Undo' })).toBeVisible();
});

import { expect, test } from '@playwright/test';
import { watchForFaults } from './reader.ts';

test('the keyboard copies a page as Markdown, and a failure names its cause', async ({ page, context, request }) => {
  const faults = watchForFaults(page);
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('/build/');
  const copy = page.getByRole('button', { name: 'Copy as Markdown' });
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  const twin = await (await request.get('/build.md')).text();

  await copy.press('Enter');
  await expect(page.locator('.toast')).toHaveText('Page copied as Markdown');
  expect(await clipboard()).toBe(twin);

  await page.route('**/build.md', (route) => route.fulfill({ status: 404, body: 'Not found.' }), { times: 1 });
  await copy.click();
  await expect(page.locator('.toast')).toContainText('could not be loaded');
  expect(await clipboard()).toBe(twin);

  // A site that is served over plain HTTP has no clipboard.
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await copy.click();
  await expect(page.locator('.toast')).toContainText('did not allow copying');
  expect(faults).toEqual([]);
});

test.describe('on a phone without JavaScript', () => {
  test.use({ javaScriptEnabled: false, viewport: { width: 390, height: 800 } });

  test('the menu leads to the glossary, and the glossary to its twin', async ({ page }) => {
    await page.goto('/');
    await page.getByRole('button', { name: 'Menu' }).click();
    await page.getByRole('banner').getByRole('link', { name: 'Glossary' }).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Glossary');
    await expect(page.getByRole('button', { name: 'Copy as Markdown' })).toBeHidden();
    await page.getByRole('link', { name: 'View as Markdown' }).click();
    await expect(page.locator('body')).toContainText('# Glossary');
  });
});

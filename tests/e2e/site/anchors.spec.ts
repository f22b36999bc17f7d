import { expect, test } from '@playwright/test';
import { expectInClearView } from './reader.ts';

const TRANSPARENT = 'rgba(0, 0, 0, 0)';

for (const [device, width] of [
  ['a laptop', 1440],
  ['a phone', 390],
]) {
  for (const javaScriptEnabled of [true, false]) {
    test.describe(`on ${device}, JavaScript ${javaScriptEnabled ? 'on' : 'off'}`, () => {
      test.use({ viewport: { width, height: 800 }, javaScriptEnabled });

      test('a permalink highlights its requirement, clear of the header', async ({ page }) => {
        await page.goto('/r/gate-plan/');
        await expect(page).toHaveURL('/spec/part-2/#r-gate-plan');
        await expectInClearView(page.locator('#r-gate-plan'));
        await expect(page.locator('#r-gate-plan')).not.toHaveCSS('background-color', TRANSPARENT);
        await expect(page.locator('#r-gate-promoted')).toHaveCSS('background-color', TRANSPARENT);
      });
    });
  }
}

test('a permalink carries its rule for previews, and stays out of search engines', async ({ request }) => {
  const html = await (await request.get('/r/gate-plan/')).text();
  expect(html).toContain('<title>gate-plan: A Host MUST NOT');
  expect(html).toContain('property="og:description" content="A Host MUST NOT');
  expect(html).toContain('name="robots" content="noindex"');
});

test('one click on a label copies the permalink, and the page stays where it is', async ({
  page,
  context,
  baseURL,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('/spec/part-3/#s-3-1');
  await page.getByRole('link', { name: 'manifest-tool', exact: true }).click();
  await expect(page.locator('.toast')).toHaveText('Permalink copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${baseURL}/r/manifest-tool/`);
  await expect(page).toHaveURL('/spec/part-3/#s-3-1');
});

test('where copying is not allowed, the permalink is shown', async ({ page, baseURL }) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await page.goto('/spec/part-3/');
  await page.getByRole('link', { name: 'manifest-tool', exact: true }).click();
  await expect(page.locator('.toast')).toContainText(`${baseURL}/r/manifest-tool/`);
});

test('a requirement leads to its vector', async ({ page }) => {
  await page.goto('/spec/part-3/');
  await page.locator('#r-manifest-tool').getByRole('link', { name: 'PIL-DISCOVER-MANIFEST-G' }).click();
  await expect(page).toHaveURL('/vectors/pil-discover-manifest-g/');
});

test('a term shows its definition on hover and on focus, and leads to it', async ({ page }) => {
  await page.goto('/spec/part-3/');
  const term = page.locator('a.term', { hasText: /^Server$/ }).first();
  const preview = page.getByRole('tooltip');
  await expect(term).toHaveAccessibleDescription(/^A Server is /);

  await term.hover();
  await expect(preview).toContainText('A Server is ');
  await page.getByRole('heading', { level: 1 }).hover();
  await expect(preview).toBeHidden();

  await term.focus();
  await expect(preview).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Escape');
  await expect(preview).toBeHidden();

  await page.keyboard.press('Enter');
  await expectInClearView(page.locator('dfn#t-server'));
});

test('the glossary says where a term is used, and the notes lead to their sections', async ({ page }) => {
  await page.goto('/spec/glossary/');
  const entry = page.locator('section', { has: page.locator('#t-run') });
  await entry.getByText(/Used in \d+ places/).click();
  await expect(entry.getByRole('link', { name: 'II 6.6', exact: true })).toHaveAttribute('href', '/spec/part-2/#s-6-6');

  await page.goto('/spec/editors-notes/');
  await page.getByRole('link', { name: 'II 3.3 Language identifiers' }).first().click();
  await expectInClearView(page.locator('.editors-note:target'));
});

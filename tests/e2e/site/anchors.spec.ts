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

test('a label copies its permalink, a quotation or a citation, and leads to its vector', async ({
  page,
  context,
  baseURL,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('/spec/part-3/#s-3-1');
  const rule = page.locator('#r-manifest-tool');
  const permalink = `${baseURL}/r/manifest-tool/`;
  const copied = async (what) => {
    await expect(page.locator('.toast')).toHaveText(`${what} copied`);
    return page.evaluate(() => navigator.clipboard.readText());
  };

  await page.getByRole('link', { name: 'manifest-tool', exact: true }).click();
  expect(await copied('Permalink')).toBe(permalink);
  await expect(page).toHaveURL('/spec/part-3/#s-3-1');

  await rule.getByRole('button', { name: 'cite' }).click();
  await page.getByRole('button', { name: 'Copy as Markdown quotation' }).click();
  const quotation = await copied('Quotation');
  expect(quotation).toMatch(/^> .* MUST .*`pilotage_manifest`/);
  expect(quotation).toContain(`\n>\n> — Pilotage 1.1, independent edition, III 3.1, [manifest-tool](${permalink})\n`);
  await expect(rule.getByRole('button', { name: 'cite' })).toBeFocused();

  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Copy citation' }).click();
  expect(await copied('Citation')).toMatch(
    /independent edition.*manifest-tool.*Part III, section 3\.1 .*Alaboosi.*doi\.org\/10\.5281/,
  );

  // Where copying is not allowed, the permalink is shown.
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await page.getByRole('link', { name: 'manifest-tool', exact: true }).click();
  await expect(page.locator('.toast')).toContainText(permalink);

  await rule.getByRole('link', { name: 'PIL-DISCOVER-MANIFEST-G' }).click();
  await expect(page).toHaveURL('/vectors/pil-discover-manifest-g/');
});

test('Back and Forward return to where one was reading, not to the anchor of the address', async ({ page }) => {
  const position = () => page.evaluate(() => Math.round(scrollY));
  await page.goto('/spec/part-2/#s-6-5');
  const link = page.locator('#r-gate-plan ~ * a[href^="/spec/part-2/#s-"]').first();
  await link.scrollIntoViewIfNeeded();
  const reading = await position();
  await link.click();
  await expect(page).not.toHaveURL(/#s-6-5$/);
  const followed = await position();
  await page.goBack();
  await expect.poll(position).toBe(reading);
  await page.goForward();
  await expect.poll(position).toBe(followed);

  // The same holds of a link to another page.
  const away = page.locator('#r-higher-major-refused ~ * a[href^="/spec/part-3/"]').first();
  await away.scrollIntoViewIfNeeded();
  const left = await position();
  await away.click();
  await expect(page).toHaveURL(/part-3/);
  await page.goBack();
  await expect.poll(position).toBe(left);
});

test('after Back, Tab goes on from where one was reading', async ({ page }) => {
  await page.goto('/spec/part-2/#s-6-5');
  for (const target of ['/spec/part-2/#s-', '/spec/part-3/']) {
    const link = page.locator(`#r-gate-plan ~ * a[href^="${target}"]`).first();
    await link.evaluate((it) => it.scrollIntoView({ block: 'center' }));
    await link.press('Enter');
    await expect(page).not.toHaveURL(/#s-6-5$/);
    await page.goBack();
    await expect(link).toBeInViewport();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Shift+Tab');
    await expect(link).toBeFocused();
  }

  // One who left by no link goes on from the text in view.
  await page.locator('#r-idempotency-conflict').click({ position: { x: 4, y: 4 } });
  await page.goto('/spec/part-2/#s-2');
  await page.goBack();
  await expect(page.locator('#r-idempotency-conflict')).toBeInViewport();
  await page.keyboard.press('Tab');
  await expect(page.locator('main :focus')).toBeInViewport();
  await expect(page.locator('#r-idempotency-conflict')).toBeInViewport();
});

test('each copy of a rule says that its keyword is this edition’s', async ({ page, context, request }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const id = 'idempotency-conflict';
  const mark = /keyword (here )?is this edition’s/;
  for (const [path, holder] of [
    [`/spec/part-2/#r-${id}`, `#r-${id}`],
    [`/spec/requirements/?q=${id}`, `li[data-id="${id}"]`],
    [`/spec/requirements/${id}/`, '.rule-page'],
  ]) {
    await page.goto(path);
    if (holder.startsWith('#')) await expect(page.locator(holder)).toContainText('MUST° answer');
    for (const form of ['Citation', 'Quotation']) {
      await page.locator(`${holder} button.cite`).click();
      await page.locator(`#cite-menu [value="${form}"]`).click();
      await expect(page.locator('.toast')).toHaveText(`${form} copied`);
      expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(mark);
    }
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('MUST answer');
  }
  await expect(page.locator('meta[name="description"]')).toHaveAttribute('content', mark);
  for (const path of [`/r/${id}/`, '/requirements.json']) expect(await (await request.get(path)).text()).toMatch(mark);
});

test('a term shows its definition on hover and on focus, and leads to it', async ({ page }) => {
  await page.goto('/spec/part-3/');
  const term = page.locator('a.term', { hasText: /^Server$/ }).first();
  const preview = page.getByRole('tooltip');
  await expect(term).toHaveAccessibleDescription(/^A Server is /);

  // The page was painted from its opening, and is whole now.
  await expect(page.locator('.rule').last()).toBeVisible();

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

test('a mistyped address is answered with the likely one', async ({ page }) => {
  expect((await page.goto('/r/gate-paln/')).status()).toBe(404);
  await page.getByRole('link', { name: '/r/gate-plan/' }).click();
  await expect(page).toHaveURL('/spec/part-2/#r-gate-plan');
});

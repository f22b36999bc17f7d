import { expect, test } from '@playwright/test';
import { KINDS_OF_PAGE, searchFor, watchForFaults } from './reader.ts';
import { wcagViolations } from '../axe.ts';

/** Lists what is wider than its room, and the cells of prose that are squeezed to a word's width. */
const misfits = (page) =>
  page.evaluate(() => {
    const all = (selector) => Array.from(document.querySelectorAll(selector));
    const tooWide = all('html, .example, .diagram').filter((box) => box.scrollWidth > box.clientWidth);
    const squeezed = all('td').filter(
      (cell) => cell.offsetWidth < 100 && cell.offsetHeight > 150 && cell.textContent.length > 60,
    );
    return [...tooWide, ...squeezed].map((box) => box.outerHTML.slice(0, 120));
  });

for (const path of KINDS_OF_PAGE) {
  test(`${path} meets WCAG 2.2 AA, light on a laptop and dark at 320 px, within its policy`, async ({ page }) => {
    test.slow(path === '/spec/part-2/', 'It is by far the longest page.');
    const faults = watchForFaults(page);
    await page.goto(path);
    if (!path.startsWith('/r/')) await expect(page).not.toHaveTitle(/Not on this chart/);
    expect.soft(await wcagViolations(page)).toEqual([]);

    await page.setViewportSize({ width: 320, height: 700 });
    await page.getByRole('button', { name: 'Switch between light and dark' }).click();
    await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
    expect.soft(await wcagViolations(page)).toEqual([]);
    expect.soft(await misfits(page)).toEqual([]);
    expect(faults).toEqual([]);
  });
}

for (const colorScheme of ['light', 'dark']) {
  test(`search and a term's preview meet it too, ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto('/start/plan/');
    await page.locator('a.term').first().focus();
    expect(await wcagViolations(page, '.term-preview')).toEqual([]);
    await searchFor(page, 'drift');
    expect(await wcagViolations(page, 'dialog')).toEqual([]);
  });
}

test('every other page fits 320 px too', async ({ page, request }) => {
  const sitemap = await (await request.get('/sitemap-0.xml')).text();
  const listed = Array.from(sitemap.matchAll(/<loc>(.*?)</g), ([, url]) => new URL(url).pathname);
  await page.setViewportSize({ width: 320, height: 700 });
  for (const path of listed.filter(
    (it) => !KINDS_OF_PAGE.includes(it) && !/pil-|playground|requirements\/./.test(it),
  )) {
    await page.goto(path);
    expect.soft(await misfits(page), path).toEqual([]);
  }
});

test('the policy stops a script that the build did not write', async ({ page }) => {
  const faults = watchForFaults(page);
  await page.goto('/spec/glossary/');
  await page.evaluate(() => document.head.append(Object.assign(document.createElement('script'), { text: 'ran = 1' })));
  await expect.poll(() => faults.length).toBe(1);
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
});

test('the chosen theme lasts, and blocked storage does no harm', async ({ page }) => {
  const faults = watchForFaults(page);
  const toggle = page.getByRole('button', { name: 'Switch between light and dark' });
  await page.goto('/spec/glossary/');
  await toggle.click();
  await page.goto('/');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');

  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('Blocked', 'SecurityError');
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  await page.goto('/spec/glossary/');
  await toggle.click();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  expect(faults).toEqual([]);
});

test('a Part prints dark on white, with its credit, ids and whole examples, and without navigation', async ({
  page,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('/spec/part-3/');
  await page.emulateMedia({ media: 'print' });
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await expect(page.locator('h1')).toHaveCSS('color', 'rgb(12, 37, 64)');
  await expect(page.getByRole('navigation')).toHaveCount(0);
  await expect(page.getByText('An independent edition, not endorsed')).toBeVisible();
  await expect(page.getByRole('link', { name: 'manifest-tool', exact: true })).toBeVisible();
  await expect(page.locator('.json details > div').first()).toBeVisible();
  await expect(page.locator('.json details > div').filter({ visible: false })).toHaveCount(0);
  await expect(page.locator('.example').first()).toHaveCSS('break-inside', 'auto');

  await page.goto('/');
  await expect(page.locator('h1')).toHaveCSS('color', 'rgb(12, 37, 64)');
  await expect(page.locator('details .json').first()).toBeVisible();
  await expect(page.getByText('Skip to content')).toBeHidden();
});

test.describe('on a phone without JavaScript', () => {
  test.use({ javaScriptEnabled: false, viewport: { width: 390, height: 800 }, colorScheme: 'light' });

  test('the menu opens, the theme follows the system, and every requirement can be read', async ({ page }) => {
    await page.goto('/spec/requirements/');
    await expect(page.locator('li[data-id]').filter({ visible: true })).toHaveCount(275);
    await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(250, 247, 239)');
    await page.getByRole('button', { name: 'Menu' }).click();
    await page.getByRole('link', { name: 'Specification' }).click();
    await page.getByRole('link', { name: /^Next/ }).click();
    await expect(page.locator('.rule').filter({ visible: true })).toHaveCount(194);
  });
});

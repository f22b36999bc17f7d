import { expect, test } from '@playwright/test';
import { EVERYDAY_QUERIES } from './everyday-queries.ts';
import { expectInClearView, searchFor, watchForFaults } from './reader.ts';
import { UNSEEN_QUERIES } from './unseen-queries.ts';

const DEFINING_PLACES = {
  'gate-plan': '/spec/part-2/#r-gate-plan',
  'r-manifest-tool': '/spec/part-3/#r-manifest-tool',
  containment: '/spec/part-2/#r-containment',
  promotion_drift: '/spec/part-2/#n-promotion_drift',
  drift: '/spec/part-2/#n-promotion_drift',
  promotion: '/spec/part-2/#n-promotion_drift',
  'catalog.changed_since': '/spec/part-2/#n-catalog.changed_since',
  changed_since: '/spec/part-2/#n-catalog.changed_since',
  'plan.max_risk_hints': '/spec/part-2/#n-max_risk_hints',
  'outcome.status': '/spec/part-2/#n-status',
  'https://example.org/r/gate-plan/': '/spec/part-2/#r-gate-plan',
  'Part II section 7.3': '/spec/part-2/#s-7-3',
  typescript: '/build/write-a-server/',
  readonly: '/spec/part-2/#n-readOnly',
  iserror: '/spec/part-3/#n-isError',
  outputschema: '/spec/part-3/#r-output-schema-declared',
  'Part 2': '/spec/part-2/',
  'dry run': '/spec/part-2/#t-test-run',
  license: '/vectors/#status',
  pagination: '/spec/part-2/#n-next_cursor',
  unknown_baseline: '/spec/part-3/#n-unknown_baseline',
  unknown_device: '/harborview/diagnostics/#n-unknown_device',
  'II 6.5.2': '/spec/part-2/#s-6-5-2',
  'processing order': '/spec/part-2/#s-6-5-2',
  'risk gate': '/spec/part-2/#t-risk-gate',
  'what is a Session': '/spec/part-2/#t-session',
  'missing risk data': '/spec/part-2/#r-gate-fails-closed',
  'retry after a timeout': '/spec/part-2/#r-surface-retry-decision',
  'PIL-VALIDATE-GOOD-G': '/vectors/pil-validate-good-g/',
  'lookup-pagination-g': '/vectors/pil-lookup-pagination-g/',
};

const firstThree = (links) => links.evaluateAll((all) => all.slice(0, 3).map((link) => link.getAttribute('href')));

async function expectFound(page, queries, atLeast) {
  const missed = [];
  for (const [query, places] of Object.entries(queries)) {
    const found = await firstThree(await searchFor(page, query));
    if (!places.some((place) => found.includes(place))) missed.push(`${query}: ${found.join(' ')}`);
  }
  expect(Object.keys(queries).length - missed.length, missed.join('\n')).toBeGreaterThanOrEqual(atLeast);
}

test('each kind of query has its defining place in the first three results', async ({ page }) => {
  const faults = watchForFaults(page);
  await page.goto('/spec/glossary/');
  for (const [query, place] of Object.entries(DEFINING_PLACES)) {
    expect.soft(await firstThree(await searchFor(page, query)), query).toContain(place);
  }
  await expectFound(page, EVERYDAY_QUERIES, 36);

  const toRule = (await searchFor(page, 'gate-plan')).and(page.locator('[href*="gate-plan"]'));
  await expect(toRule).toHaveCount(1);
  expect(faults).toEqual([]);
});

test('queries that search was not tuned on find their places', async ({ page }) => {
  await page.goto('/spec/glossary/');
  await expectFound(page, UNSEEN_QUERIES, 25);
});

test('search works by keyboard alone, and lands on the anchor', async ({ page }) => {
  await page.goto('/spec/part-3/');
  await page.keyboard.press('/');
  await expect(page.getByRole('searchbox')).toBeFocused();
  const links = await searchFor(page, 'manifest-tool');
  await page.keyboard.press('ArrowDown');
  await expect(links.first()).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expectInClearView(page.locator('#r-manifest-tool'));

  await page.keyboard.press('Control+k');
  await page.getByRole('searchbox').fill('promotion_drift');
  await page.keyboard.press('Enter');
  await expectInClearView(page.locator('#n-promotion_drift'));

  await page.goBack();
  await page.reload();
  // Ctrl+K on a Russian layout.
  await page.dispatchEvent('body', 'keydown', { key: 'л', code: 'KeyK', ctrlKey: true });
  await expect(page.getByRole('searchbox')).toHaveValue('promotion_drift');
  await expect(links.first()).toBeVisible();
  const devtools = await page.context().newCDPSession(page);
  for (const key of ['ArrowDown', 'Escape'])
    await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, windowsVirtualKeyCode: 229 });
  await expect(page.getByRole('searchbox')).toHaveValue('promotion_drift');
  await expect(page.getByRole('searchbox')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
});

test('a query stays text, and no result is said plainly', async ({ page }) => {
  await page.goto('/spec/glossary/');
  await searchFor(page, '<b>zzqqxx</b>');
  await expect(await searchFor(page, '???')).toHaveCount(0);
  await expect(page.getByRole('dialog').getByRole('status')).toHaveText('No results for “???”');
});

test('a failed download is said so, and no letter is lost while search loads', async ({ page, context }) => {
  await context.route('**/words.json', (route) => route.abort());
  await page.goto('/spec/glossary/');
  await page.keyboard.press('/');
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('could not be loaded');

  const held = [];
  await context.route(/words\.json|results\..*js/, (route) => held.push(route));
  await page.reload();
  await page.keyboard.type('/containment');
  await expect(page.getByRole('searchbox')).toHaveValue('containment');
  await expect.poll(() => held.length).toBe(2);
  await Promise.all(held.map((route) => route.continue()));
  await expect(page.getByRole('dialog').getByRole('link').first()).toContainText('containment');

  await context.setOffline(true);
  await page.getByRole('searchbox').fill('warning');
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('could not be loaded');
  await context.setOffline(false);
  expect(await firstThree(await searchFor(page, 'risk gate'))).toContain('/spec/part-2/#t-risk-gate');
});

test('on a phone, a result on the same page is not left under the menu', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto('/spec/part-3/');
  await page.locator('[aria-controls="starlight__sidebar"]').click();
  await (await searchFor(page, 'manifest-tool')).first().click();
  await expectInClearView(page.locator('#r-manifest-tool'));
});

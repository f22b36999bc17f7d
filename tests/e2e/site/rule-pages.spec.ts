import { expect, test } from '@playwright/test';
import { searchFor, watchForFaults } from './reader.ts';
import { axeViolations } from '../axe.ts';

const run = async (page) => {
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.locator('.run [role="status"]')).toContainText('passed without the fault, and failed with it');
};

test('a reader goes from a rule in its Part to its page, sees it broken, runs it and cites it', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const faults = watchForFaults(page);
  await page.goto('/spec/part-2/#r-validity-rule');
  const scripts = [];
  await page.locator('#r-validity-rule a[href$="/spec/requirements/validity-rule/"]').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(
    'A program is valid exactly when no diagnostic is an error',
  );
  await expect(page.locator('.rule-id')).toHaveText('validity-rule');
  await expect(page.locator('.kept mark')).toHaveText('"valid": false,');
  await expect(page.locator('.broken mark')).toHaveText('"valid": true,');
  await expect(page.locator('.broken .words')).toContainText('although a diagnostic is an error');
  expect(await axeViolations(page)).toEqual([]);

  const fold = page.locator('.broken details', { hasText: 'Did you mean' }).first();
  await expect(fold.locator('.whole')).toBeHidden();
  await fold.locator('summary').press('Enter');
  await expect(fold.locator('.whole')).toBeVisible();

  const recorded = await page.locator('.comparisons').textContent();
  await page.locator('.comparisons').evaluate((place) => place.replaceChildren());
  page.on('request', (request) => scripts.push(request.url()));
  await run(page);
  expect(scripts, 'the engines load on the press').not.toEqual([]);
  expect(await page.locator('.comparisons').textContent()).toBe(recorded);

  await page.getByRole('button', { name: 'Cite' }).click();
  await page
    .getByRole('button', { name: /Markdown/ })
    .first()
    .click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('/r/validity-rule/');

  const results = await searchFor(page, 'validity-rule');
  await expect(results.first()).toHaveAttribute('href', /\/spec\/part-2\/.*#r-validity-rule$/);
  await expect(page.getByRole('dialog').locator('a[href*="validity-rule"]')).toHaveCount(1);
  expect(faults).toEqual([]);
});

test('the index leads to probes, Hosts and attestations, which fit a phone', async ({ page, request }) => {
  const { requirements } = await (await request.get('/requirements.json')).json();
  const attested = requirements.filter(({ check }) => check === 'attest');
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('/spec/requirements/');
  await page.getByLabel('Checked', { exact: true }).selectOption('By attestation');
  const ways = page.locator('li[data-id]:not([hidden]) .way');
  await expect(ways).toHaveCount(attested.length);
  await ways.first().click();
  await expect(page.locator('.rule-page')).toContainText(attested[0].reason);
  await expect(page.getByRole('button', { name: 'Run', exact: true })).toHaveCount(0);

  for (const id of ['risk-consistent', 'gate-plan']) {
    await page.goto(`/spec/requirements/${id}/`);
    await run(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }
  expect(await axeViolations(page)).toEqual([]);
});

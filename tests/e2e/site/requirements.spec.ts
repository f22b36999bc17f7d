import { expect, test } from '@playwright/test';
import { readFile } from 'node:fs/promises';

const shownIds = (page) =>
  page.locator('li[data-id]:not([hidden])').evaluateAll((items) => items.map((item) => item.dataset.id));

test('each filter selects what requirements.json says, and the URL keeps it', async ({ page, request }) => {
  const { requirements } = await (await request.get('/requirements.json')).json();
  const idsWhere = (passes) => requirements.filter(passes).map(({ id }) => id);
  await page.goto('/spec/requirements/');
  expect(await shownIds(page)).toEqual(idsWhere(() => true));

  await page.getByLabel('Party', { exact: true }).selectOption('Client');
  await page.getByLabel('Level', { exact: true }).selectOption('MUST');
  await page.getByLabel('Part', { exact: true }).selectOption('III');
  await page.getByLabel('Vectors', { exact: true }).selectOption('Has none');
  await expect(page).toHaveURL('/spec/requirements/?part=III&party=Client&level=MUST&vectors=none');
  const expected = idsWhere((r) => r.part === 'III' && r.party === 'Client' && r.level === 'MUST' && !r.vectors.length);
  expect(await shownIds(page)).toEqual(expected);

  await page.reload();
  await expect(page.locator('output')).toHaveText(`${expected.length} of ${requirements.length} requirements`);
  await page.getByRole('button', { name: 'Clear' }).click();
  await expect(page).toHaveURL('/spec/requirements/');

  await page.getByLabel('Text or id').fill('RISKY missing');
  expect(await shownIds(page)).toEqual(['gate-fails-closed']);
  await page.getByLabel('Text or id').fill('zzqqxx');
  await expect(page.locator('output')).toContainText('Loosen or clear the filter');
  await expect(page.getByRole('button', { name: 'Download .md' })).toBeDisabled();
});

test('the selection exports as a Markdown checklist, and an unknown value filters nothing', async ({
  page,
  context,
  baseURL,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('/spec/requirements/?party=Host&level=SHALL');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download .md').click()]);
  const text = await readFile(await download.path(), 'utf8');
  expect(text.match(/^- \[ \] /gm)).toHaveLength(10);
  expect(text).toContain('\n## II 7.3 Host risk gate\n');
  expect(text).toContain(`- [ ] [gate-plan](${baseURL}/r/gate-plan/) (MUST NOT, Host): A Host MUST NOT`);
  expect(text).toContain('`plan.max_risk_hints`');

  await page.getByText('Copy as checklist').click();
  await expect(page.locator('.toast')).toHaveText('Checklist copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(text);
});

import { expect, test } from '@playwright/test';
import { readFile } from 'node:fs/promises';

const CLIENT = ['Client', 'Host', 'Model', 'Any'];
const SERVER = ['Server', 'Engine', 'Any'];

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
  const expected = idsWhere(
    (r) => r.part === 'III' && CLIENT.includes(r.party) && r.level.startsWith('MUST') && !r.vectors.length,
  );
  expect(await shownIds(page)).toEqual(expected);

  await page.reload();
  await expect(page.locator('output')).toHaveText(`${expected.length} of ${requirements.length} requirements`);
  await page.getByRole('button', { name: 'I am building a Server' }).dblclick();
  await expect(page).toHaveURL('/spec/requirements/?part=III&party=Server&level=MUST&vectors=none');
  await page.getByRole('button', { name: 'I am building a Server', pressed: true }).click();
  await expect(page).toHaveURL('/spec/requirements/?part=III&level=MUST&vectors=none');
  await page.getByRole('button', { name: 'Clear' }).click();
  for (const [role, parties] of [
    ['Server', SERVER],
    ['Client', CLIENT],
  ]) {
    await page.getByRole('button', { name: `I am building a ${role}`, pressed: false }).click();
    await expect(page).toHaveURL(`/spec/requirements/?party=${role}`);
    expect(await shownIds(page)).toEqual(idsWhere(({ party }) => parties.includes(party)));
  }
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
  await page.goto('/spec/requirements/?party=host&level=SHALL');
  await expect(page.locator('output')).toContainText('“SHALL” is no choice of Level, and was ignored');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download .md').click()]);
  const text = await readFile(await download.path(), 'utf8');
  expect(text.match(/^- \[ \] /gm)).toHaveLength(10);
  expect(text).toContain('\n## II 7.3 Host risk gate\n');
  expect(text).toContain(`- [ ] [gate-plan](${baseURL}/r/gate-plan/) (MUST NOT, Host): A Host MUST NOT`);
  expect(text).toContain('`plan.max_risk_hints`');

  await page.getByText('Copy as checklist').click();
  await expect(page.locator('.toast')).toHaveText('Checklist copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(text);

  await page.getByRole('button', { name: 'Clear' }).click();
  await page.getByText('Copy as checklist').click();
  const heads = await page.locator('.statement thead tr').evaluateAll((rows) => rows.map(({ cells }) => cells.length));
  const tables = async () =>
    (await page.evaluate(() => navigator.clipboard.readText())).match(/^ {2}\| .* \|\n {2}\|( --- \|)+$/gm);
  expect(heads.length).toBeGreaterThan(0);
  await expect.poll(async () => (await tables())?.map((head) => head.match(/---/g).length)).toEqual(heads);
});

import { expect } from '@playwright/test';
import { crawl } from '../../site/crawl.ts';
import { expectInClearView, searchFor, watchForFaults } from '../site/reader.ts';
import { SUB_PATH, test as installs } from './installs.ts';

const test = installs.extend({
  root: async ({ fromGit: { site } }, use) => {
    expect(new URL(site.url).pathname).toBe(SUB_PATH.BASE_PATH);
    await use(site.url);
  },
});

test('under a sub-path, a permalink and a search lead to their places', async ({ page, root }) => {
  await page.goto(`${root}r/manifest-tool/`);
  await expect(page).toHaveURL(`${root}spec/part-3/#r-manifest-tool`);
  await expectInClearView(page.locator('#r-manifest-tool'));
  await expect(page.locator('link[rel="canonical"]')).toHaveAttribute(
    'href',
    `${SUB_PATH.SITE_URL}${SUB_PATH.BASE_PATH}spec/part-3/`,
  );

  await (await searchFor(page, 'promotion_drift')).first().click();
  await expect(page).toHaveURL(`${root}spec/part-2/#n-promotion_drift`);
});

test('under a sub-path, the playground connects to its engine, within the security policy', async ({ page, root }) => {
  const faults = watchForFaults(page);
  page.on('response', (response) => response.status() >= 400 && faults.push(response.url()));
  await page.goto(`${root}playground/`);
  await expect(page.getByTestId('playground')).toHaveAttribute('data-ready');
  await expect(page.getByTestId('editor')).toHaveAttribute('data-editor', 'monaco');
  expect(faults).toEqual([]);
});

test('under a sub-path, all the vectors run', async ({ page, root }) => {
  await page.goto(`${root}vectors/`);
  await page.getByTestId('run-all').click();
  await expect(page.getByTestId('vector-total')).toHaveText('54 of 54');
});

test('under a sub-path, the install line names the published site', async ({ request, root }) => {
  for (const path of ['build/', 'build.md', 'llms-full.txt']) {
    const text = await (await request.get(root + path)).text();
    expect(text).toContain('npm install --global https://example.org/docs/pilotage/pilotage.tgz');
  }
});

test('under a sub-path, nothing is broken', async ({ root }) => {
  const { problems, pages } = await crawl(root, SUB_PATH.SITE_URL);
  // The Markdown names the tarball of the published site, which this installed copy does not have.
  expect(problems).toEqual([expect.stringContaining(`${root}pilotage.tgz: 404`)]);
  expect(pages).toContain(`${root}r/gate-plan/`);
});

import { expect, test } from '@playwright/test';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { crawl } from '../../site/crawl.ts';
import { expectInClearView, searchFor, watchForFaults } from './reader.ts';

const env = {
  ...process.env,
  SITE_URL: 'https://example.org',
  BASE_PATH: '/docs/pilotage/',
  OUT_DIR: '.cache/sub-path',
};
let root;
let server;

// These tests share one build.
test.describe.configure({ mode: 'default' });

test.beforeAll(async ({ baseURL }) => {
  test.setTimeout(480_000);
  await promisify(execFile)(process.execPath, ['node_modules/astro/astro.js', 'build', '--silent'], { env });
  const port = String(Number(new URL(baseURL).port) + 1);
  const command = ['--import', 'tsx', 'src/cli/main.ts', 'site', '--dir', env.OUT_DIR, '--port', port];
  server = spawn(process.execPath, command, { stdio: ['ignore', 'pipe', 'inherit'] });
  const [said] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  root = `http://127.0.0.1:${port}${env.BASE_PATH}`;
  expect(String(said)).toContain(root);
});

test.afterAll(() => server?.kill());

test('under a sub-path, a permalink and a search lead to their places', async ({ page }) => {
  await page.goto(`${root}r/manifest-tool/`);
  await expect(page).toHaveURL(`${root}spec/part-3/#r-manifest-tool`);
  await expectInClearView(page.locator('#r-manifest-tool'));
  await expect(page.locator('link[rel="canonical"]')).toHaveAttribute(
    'href',
    `${env.SITE_URL}${env.BASE_PATH}spec/part-3/`,
  );

  await (await searchFor(page, 'promotion_drift')).first().click();
  await expect(page).toHaveURL(`${root}spec/part-2/#n-promotion_drift`);
});

test('under a sub-path, the playground connects to its engine, within the security policy', async ({ page }) => {
  const faults = watchForFaults(page);
  page.on('response', (response) => response.status() >= 400 && faults.push(response.url()));
  await page.goto(`${root}playground/`);
  await expect(page.getByTestId('playground')).toHaveAttribute('data-ready');
  await expect(page.getByTestId('editor')).toHaveAttribute('data-editor', 'monaco');
  expect(faults).toEqual([]);
});

test('under a sub-path, all the vectors run', async ({ page }) => {
  await page.goto(`${root}vectors/`);
  await page.getByTestId('run-all').click();
  await expect(page.getByTestId('vector-total')).toHaveText('54 of 54');
});

test('under a sub-path, nothing is broken', async () => {
  const { problems, pages } = await crawl(root, env.SITE_URL);
  expect(problems).toEqual([]);
  expect(pages).toContain(`${root}r/gate-plan/`);
});

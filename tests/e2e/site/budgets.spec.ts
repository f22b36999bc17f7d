import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const { pageKilobytes } = JSON.parse(readFileSync('package.json', 'utf8')).budgets;

for (const [path, budget] of Object.entries(pageKilobytes)) {
  test(`${path} loads in ${budget} KB gzipped, without search or the playground`, async ({ page, baseURL }) => {
    const responses = [];
    page.on('response', (response) => responses.push(response));
    await page.goto(path);
    await page.getByRole('navigation', { name: 'Site' }).getByRole('link', { name: 'Playground' }).hover();
    await page.waitForLoadState('networkidle');

    const urls = responses.map((response) => response.url());
    expect(
      urls.filter((url) => !url.startsWith(baseURL) || /pagefind|results|cite|playground|monaco|worker/i.test(url)),
    ).toEqual([]);
    const bodies = await Promise.all(responses.map((response) => response.body()));
    expect(bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000).toBeLessThanOrEqual(budget);
  });
}

for (const path of ['/spec/part-1/', '/spec/part-2/', '/spec/part-3/', '/spec/part-4/', '/playground/']) {
  test(`${path} is styled before any other file arrives`, async ({ page }) => {
    await page.route('**/_astro/**', (route) => route.abort());
    await page.goto(path);
    await expect(page.getByRole('navigation', { name: 'Site' })).toHaveCSS('display', 'flex');
  });
}

test('Part II does not shift as it loads', async ({ page }) => {
  // On a slow processor the page is painted while it is still being parsed.
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 3 });
  await page.goto('/spec/part-2/', { waitUntil: 'networkidle' });
  const shift = await page.evaluate(() => {
    const observer = new PerformanceObserver(() => undefined);
    observer.observe({ type: 'layout-shift', buffered: true });
    return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
  });
  expect(shift).toBeLessThan(0.02);
});

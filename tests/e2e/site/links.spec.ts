import { expect, test } from '@playwright/test';
import { createServer } from 'node:http';
import { crawl } from './crawl.ts';

test('the built site has no broken link, anchor or asset, and no repeated id', async ({ baseURL, request }) => {
  const { requirements } = await (await request.get('/requirements.json')).json();
  const { problems, pages } = await crawl(`${baseURL}/`, new URL(requirements[0].url).origin);
  expect(problems).toEqual([]);
  expect(pages).toEqual(expect.arrayContaining(requirements.map(({ id }) => `${baseURL}/r/${id}/`)));
});

test('the crawl finds each kind of fault', async ({ baseURL }) => {
  const html = '<a id="a" href="gone/"></a><a id="a" href="#b"></a><img src="/c.png"><a href="rule:x"></a>';
  const port = Number(new URL(baseURL).port) + 2;
  const server = createServer(({ url }, response) => {
    response.writeHead(url.includes('gone') ? 404 : 200, {
      'content-type': url === '/s/' ? 'text/html' : 'text/plain',
    });
    response.end(html);
  });
  await new Promise((listening) => server.listen(port, '127.0.0.1', listening));
  const { problems } = await crawl(`http://127.0.0.1:${port}/s/`, 'https://example.org').finally(() => server.close());
  const faults = ['repeated', 'policy', 'unknown scheme', 'leaves the base path', 'gone/: 404', 'no anchor "b"'];
  expect(problems).toEqual(expect.arrayContaining(faults.map((fault) => expect.stringContaining(fault))));
});

test('the files for programs carry every requirement', async ({ request }) => {
  const read = async (path) => (await request.get(path)).text();
  const { requirements } = JSON.parse(await read('/requirements.json'));
  expect(requirements).toHaveLength(274);
  expect(requirements.find(({ id }) => id === 'gate-plan')).toEqual({
    id: 'gate-plan',
    part: 'II',
    section: '7.3',
    level: 'MUST NOT',
    party: 'Host',
    text: expect.stringContaining('A Host MUST NOT'),
    url: expect.stringMatching(/^http.*\/spec\/part-2\/#r-gate-plan$/),
    vectors: ['PIL-CLIENT-GATE-DESTRUCTIVE-B'],
  });

  const whole = await read('/llms-full.txt');
  expect(requirements.filter(({ id }) => !whole.includes(`{#r-${id}}`))).toEqual([]);
  expect(whole).toContain('Processing order {#s-6-5-2}');
  expect(whole).toContain('Example, recorded from Harborview');
  expect(whole).not.toMatch(/^::|```example|:dfn\[/m);
  expect(await read('/llms.txt')).toMatch(/^# Pilotage.*llms-full\.txt.*\/spec\/part-4\//s);
});

test('the sitemap lists the pages and no permalink', async ({ request }) => {
  const sitemap = await (await request.get('/sitemap-0.xml')).text();
  expect(sitemap).toContain('/spec/part-2/</loc>');
  expect(sitemap).not.toMatch(/\/r\/|\/source\/|404/);
});

test('a mistyped address is answered with the likely one', async ({ page }) => {
  expect((await page.goto('/r/gate-paln/')).status()).toBe(404);
  await page.getByRole('link', { name: '/r/gate-plan/' }).click();
  await expect(page).toHaveURL('/spec/part-2/#r-gate-plan');
});

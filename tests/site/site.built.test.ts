import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { siteHandler } from '../../src/cli/site-server.ts';
import { listen } from '../../src/mcp/node/listen.ts';
import { crawl } from './crawl.ts';

const read = (path) => readFileSync(`dist${path}`, 'utf8');
const { requirements } = JSON.parse(read('/requirements.json'));

async function serve(handler) {
  const server = await listen(createServer(handler), '127.0.0.1', 0);
  onTestFinished(() => server.close());
  return server.url;
}

test('the built site has no broken link, anchor or asset, and no repeated id', { timeout: 240_000 }, async () => {
  const baseURL = await serve(siteHandler('dist', '/'));
  const { problems, pages } = await crawl(`${baseURL}/`, new URL(requirements[0].url).origin);
  expect(problems).toEqual([]);
  expect(pages).toEqual(expect.arrayContaining(requirements.map(({ id }) => `${baseURL}/r/${id}/`)));
});

test('the crawl finds each kind of fault', async () => {
  const html =
    '<a id="a" href="gone/"></a><a id="a" href="#b"></a><img src="/c.png"><a href="rule:x"></a><script>1</script>';
  const origin = await serve(({ url }, response) => {
    response.writeHead(url.includes('gone') ? 404 : 200, {
      'content-type': url === '/s/' ? 'text/html' : 'text/plain',
    });
    response.end(html);
  });
  const { problems } = await crawl(`${origin}/s/`, 'https://example.org');
  const faults = [
    'repeated',
    'policy',
    'inline script',
    'unknown scheme',
    'leaves the base path',
    'gone/: 404',
    'no anchor "b"',
  ];
  expect(problems).toEqual(expect.arrayContaining(faults.map((fault) => expect.stringContaining(fault))));
});

test('the files for programs carry every requirement', () => {
  expect(requirements).toHaveLength(275);
  expect(requirements.find(({ id }) => id === 'gate-plan')).toEqual({
    id: 'gate-plan',
    title: 'A destructive or open-world plan needs approval before it runs',
    coverage: 'part',
    unchecked: expect.stringContaining('Test runs and deployments are not tried'),
    part: 'II',
    section: '7.3',
    level: 'MUST NOT',
    party: 'Host',
    text: expect.stringContaining('A Host MUST NOT'),
    url: expect.stringMatching(/^http.*\/spec\/part-2\/#r-gate-plan$/),
    vectors: ['PIL-CLIENT-GATE-DESTRUCTIVE-B'],
    check: 'wire',
    reason: expect.stringContaining('no execute request may arrive'),
  });

  const whole = read('/llms-full.txt');
  expect(requirements.filter(({ id }) => !whole.includes(`{#r-${id}}`))).toEqual([]);
  expect(whole).toContain('Processing order {#s-6-5-2}');
  expect(whole).toContain('Example, recorded from Harborview');
  expect(whole).not.toMatch(/^::|```example|:dfn\[/m);
  expect(read('/llms.txt')).toMatch(/^# Pilotage.*llms-full\.txt.*\/spec\/part-4\//s);
});

test('the sitemap lists the pages and no permalink', () => {
  const sitemap = read('/sitemap-0.xml');
  expect(sitemap).toContain('/spec/part-2/</loc>');
  expect(sitemap).not.toMatch(/\/r\/|\/source\/|404/);
});

test('a permalink carries its rule for previews, and stays out of search engines', () => {
  const html = read('/r/gate-plan/index.html');
  expect(html).toContain('<title>A destructive or open-world plan needs approval before it runs (gate-plan)');
  expect(html).toContain('property="og:description" content="A Host MUST NOT');
  expect(html).toContain('name="robots" content="noindex"');
});

test('every route of the last release is still there', () => {
  const routes = readFileSync('tests/site/released-routes.txt', 'utf8').trim().split('\n');
  expect(routes).toContain('/r/gate-plan/');
  expect(routes.filter((route) => !existsSync(`dist${route.replace(/\/$/, '/index.html')}`))).toEqual([]);
});

test.each(['I', 'II', 'III', 'IV'].map((numeral, index) => [numeral, `/spec/part-${index + 1}.md`]))(
  'Part %s is a Markdown file with its own rules and its credit, which llms.txt lists',
  (numeral, path) => {
    const text = read(path);
    expect(text).toMatch(new RegExp(`^# Part ${numeral}\\b.*Jaafar Nadher Jaafar Alaboosi`, 's'));
    const ids = Array.from(text.matchAll(/\{#r-(.*?)\}/g), ([, id]) => id);
    expect(ids).toEqual(requirements.filter(({ part }) => part === numeral).map(({ id }) => id));
    expect(read('/llms.txt')).toContain(`${path})`);
  },
);

test('each rule’s label leads to its own page', () => {
  const parts = read('/spec/part-2/index.html') + read('/spec/part-3/index.html');
  expect(requirements.filter(({ id }) => !parts.includes(`href="/spec/requirements/${id}/"`))).toEqual([]);
});

test('the schema file is served as it is', () => {
  expect(read('/schemas/1.1/pilotage.schema.json')).toBe(readFileSync('schemas/1.1/pilotage.schema.json', 'utf8'));
});

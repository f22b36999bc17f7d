import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { visit } from 'unist-util-visit';
import { siteHandler } from '../../src/cli/site-server.ts';
import { listen } from '../../src/mcp/node/listen.ts';
import { readPages } from '../../src/site/content/pages.ts';
import { parseMarkdown } from '../../src/site/markdown/tree.ts';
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
    unchecked: expect.stringContaining('does not try test runs or deployments'),
    part: 'II',
    section: '7.3',
    level: 'MUST NOT',
    party: 'Host',
    text: expect.stringContaining('A Host MUST NOT'),
    url: expect.stringMatching(/^http.*\/spec\/part-2\/#r-gate-plan$/),
    vectors: ['PIL-CLIENT-GATE-DESTRUCTIVE-B'],
    check: 'wire',
    reason: expect.stringContaining('must not send an execute request'),
  });

  const whole = read('/llms-full.txt');
  expect(requirements.filter(({ id }) => !whole.includes(`{#r-${id}}`))).toEqual([]);
  expect(whole).toContain('Processing order {#s-6-5-2}');
  expect(whole).toContain('Example, recorded from Harborview');
  expect(whole).not.toMatch(/^::|```example|:dfn\[/m);
  expect(read('/llms.txt')).toMatch(/^# Pilotage.*llms-full\.txt.*\/spec\/part-4\.md/s);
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

const PROSE = [...readPages().map(({ id }) => id), 'spec/glossary', 'spec/editors-notes'];

test.each(PROSE)('/%s/ has a twin in plain Markdown, to which it and llms.txt lead', (id) => {
  const [html, text] = [read(`/${id}/index.html`), read(`/${id}.md`)];
  expect(html).toContain(`<link rel="alternate" type="text/markdown" href="/${id}.md">`);
  expect(html).toContain(`data-copy-page="/${id}.md"`);
  expect(read('/llms.txt')).toContain(`/${id}.md)`);
  expect(text).toMatch(/^# .*Jaafar Nadher Jaafar Alaboosi/s);
  expect(text.split('Example, recorded from').length).toBe(html.split('<span>Recorded from').length);
  expect(text).not.toMatch(/^[> ]*\\?::|```example|:(dfn|name|fact)\\?\[/m);

  const markup = [];
  visit(parseMarkdown(text), 'html', ({ value }) => void markup.push(value));
  expect(markup).toEqual([]);

  const links = [];
  visit(parseMarkdown(text), 'link', ({ url }) => void links.push(url));
  expect(links.filter((url) => !/^(https?|mailto):/.test(url))).toEqual([]);
});

test.each(['spec/glossary', 'spec/editors-notes'])('the twin of /%s/ has each of its entries', (id) => {
  const ids = (text, pattern) => Array.from(text.matchAll(pattern), ([, found]) => found);
  const entries = ids(read(`/${id}/index.html`), /<h2 id="((?:t|note)-[^"]*)"/g);
  expect(entries.length).toBeGreaterThan(10);
  expect(ids(read(`/${id}.md`), /^## .* \{#(.*)\}$/gm)).toEqual(entries);
});

test.each(['/', '/docs/pilotage/'])('under %s, a twin is served as UTF-8 text beside its page', async (base) => {
  const root = (await serve(siteHandler('dist', base))) + base;
  const twin = await fetch(`${root}build.md`, { redirect: 'manual' });
  expect(twin.headers.get('content-type')).toBe('text/markdown; charset=utf-8');
  expect(await twin.text()).toBe(read('/build.md'));
  expect(await (await fetch(`${root}build`)).text()).toBe(read('/build/index.html'));
});

test.each([
  ['/', []],
  ['/start/plan/', ['Learn']],
  ['/harborview/devices/', ['Learn']],
  ['/spec/requirements/gate-plan/', ['Specification']],
  ['/schemas/', ['Specification']],
  ['/build/limits/', ['Build']],
  ['/source/src/server/execute.ts/', ['Build']],
  ['/vectors/pil-validate-good-g/', ['Test']],
  ['/playground/', ['Playground']],
])('the header of %s has five entries, and marks %j', (path, current) => {
  const [nav] = /<nav aria-label="Site".*?<\/nav>/s.exec(read(`${path}index.html`));
  expect(nav.match(/<a /g)).toHaveLength(5);
  expect(Array.from(nav.matchAll(/aria-current[^>]*>\s*(\w+)/g), ([, label]) => label)).toEqual(current);
});

test.each([
  ['/build/limits/', 'Build'],
  ['/spec/requirements/gate-plan/', 'Specification'],
])('the sidebar of %s opens %s and no other folder', (path, label) => {
  const groups = read(`${path}index.html`).matchAll(/<details open.*?class="large[^>]*>([^<]*)/gs);
  expect(Array.from(groups, ([, found]) => found)).toEqual([label, 'Test and try']);
});

test('each rule’s label leads to its own page', () => {
  const parts = read('/spec/part-2/index.html') + read('/spec/part-3/index.html');
  expect(requirements.filter(({ id }) => !parts.includes(`href="/spec/requirements/${id}/"`))).toEqual([]);
});

test('the schema file is served as it is', () => {
  expect(read('/schemas/1.1/pilotage.schema.json')).toBe(readFileSync('schemas/1.1/pilotage.schema.json', 'utf8'));
});

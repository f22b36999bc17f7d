import { createMarkdownProcessor } from '@astrojs/markdown-remark';
import { expect, test } from 'vitest';
import { rehypeBaseLinks } from '../../../src/site/markdown/links.ts';
import { remarkCodeFrames } from '../../../src/site/markdown/code-frames.ts';
import { remarkTables } from '../../../src/site/markdown/tables.ts';

const processor = await createMarkdownProcessor({
  syntaxHighlight: false,
  remarkPlugins: [remarkCodeFrames, remarkTables],
  rehypePlugins: [[rehypeBaseLinks, '/docs/']],
});
const draw = async (markdown) => (await processor.render(markdown)).code;

test('the base path goes before root-relative links only, in Markdown and in raw HTML', async () => {
  const html = await draw('[a](/a/) [b](#b) [c](//example.org/) <a class="x" href="/d/">d</a> `<a href="/e/">`');
  expect(html.match(/href="[^"]*"/g).join(' ')).toBe(
    'href="/docs/a/" href="#b" href="//example.org/" href="/docs/d/" href="/e/"',
  );
});

test('a code block gets its caption and a copy button', async () => {
  expect(await draw('```ts title="a.ts"\nlet a;\n```')).toMatch(/<figcaption>a\.ts<.*<pre>.*let a;.*>Copy<\/button>/s);
});

test('the cells of a wide table know their columns', async () => {
  expect(await draw('| Field | Type | Req |\n|-|-|-|\n| a | b | c |')).toMatch(
    /class="stacks".*<td>a<\/td>\s*<td data-label="Type">b/s,
  );
  expect(await draw('| Field | Type |\n|-|-|\n| a | b |')).not.toContain('data-label');
});

import { expect, test } from 'vitest';
import { pageText } from '../../../src/site/content/page-text.ts';
import { parseMarkdown } from '../../../src/site/markdown/tree.ts';
import { indexOf, partTwo, rule } from '../prose.ts';

function lastPageText(index) {
  const page = index.pages.at(-1);
  return pageText(page, parseMarkdown(page.body), index, (path) => `https://example.org${path}`);
}

test('a page becomes ordinary Markdown with its ids', () => {
  const index = indexOf(partTwo(`${rule('gate', 'A :dfn[Host] MUST send :name[run_id].')}\nSee [it](rule:gate).`));
  expect(lastPageText(index)).toBe(`# spec/part-2

<https://example.org/spec/part-2/>

### 7.3 Gate {#s-7-3}

> Requirement \`gate\` (MUST, Server) {#r-gate}
>
> A **Host** MUST send \`run_id\`.

See [it](https://example.org/spec/part-2/#r-gate).
`);
});

test('a reference to a section is a link only when the section is on another page', () => {
  expect(lastPageText(indexOf(partTwo('See II 7.3.')))).toContain('See II 7.3.');
  expect(lastPageText(indexOf({ ...partTwo(''), build: 'See II 7.3.' }))).toContain(
    'See [II 7.3](https://example.org/spec/part-2/#s-7-3 "Gate").',
  );
});

test.each([
  ['/start/plan/', 'https://example.org/start/plan/'],
  ['#sizes', 'https://example.org/build/limits/#sizes'],
  ['../gate/', 'https://example.org/build/gate/'],
  ['https://example.com/a', 'https://example.com/a'],
])('the link %s becomes %s', (written, whole) => {
  expect(lastPageText(indexOf({ 'build/limits': `[it](${written})` }))).toContain(`[it](${whole})`);
});

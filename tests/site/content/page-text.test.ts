import { expect, test } from 'vitest';
import { pageText } from '../../../src/site/content/page-text.ts';
import { indexOf, partTwo, rule } from '../prose.ts';

test('a page becomes ordinary Markdown with its ids', () => {
  const index = indexOf(partTwo(`${rule('gate', 'A :dfn[Host] MUST send :name[run_id].')}\nSee [it](rule:gate).`));
  expect(pageText(index.pages[0], index, (path) => `https://example.org${path}`)).toBe(`# spec/part-2

<https://example.org/spec/part-2/>

### 7.3 Gate {#s-7-3}

> Requirement \`gate\` (MUST, Server) {#r-gate}
>
> A **Host** MUST send \`run_id\`.

See [it](https://example.org/spec/part-2/#r-gate).
`);
});

import { toHtml } from 'hast-util-to-html';
import { toHast } from 'mdast-util-to-hast';
import { drawPage } from '../../src/site/markdown/spec-markup.ts';
import { parseMarkdown } from '../../src/site/markdown/tree.ts';
import { collectIndex } from '../../src/site/spec/collect.ts';

/** Indexes a small site, given as the Markdown of each page by its id. */
export function indexOf(bodies, vectors = []) {
  const pages = Object.entries(bodies).map(([id, body]) => {
    const file = `${id}.md`;
    return { id, file, title: id, frontmatter: {}, body, sources: [{ file, line: 1 }] };
  });
  return collectIndex(pages, vectors);
}

/** Draws the last page of a small site. */
export function htmlOf(bodies, { vectors = [], aliases = {} } = {}) {
  const index = indexOf(bodies, vectors);
  const page = index.pages.at(-1);
  const tree = parseMarkdown(page.body);
  drawPage(tree, page, index, aliases);
  return toHtml(toHast(tree));
}

export const rule = (id, text, level = 'MUST', party = 'Server') =>
  `:::rule{#r-${id} level="${level}" party="${party}"}\n${text}\n:::\n`;

/** A Part II of one section, whose body starts at line 3. */
export const partTwo = (body) => ({ 'spec/part-2': `### 7.3 Gate\n\n${body}` });

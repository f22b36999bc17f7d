import { toHtml } from 'hast-util-to-html';
import type { PhrasingContent, Root, RootContent } from 'mdast';
import { toHast } from 'mdast-util-to-hast';
import { visit } from 'unist-util-visit';
import { withBase } from '../layout/browser/links.ts';
import { specIndex } from '../spec/index.ts';
import { failOn } from '../spec/problems.ts';
import { linkReferences } from './references.ts';
import { remarkTables } from './tables.ts';
import { parseMarkdown, plainText } from './tree.ts';

/** Draws prose as HTML for an `.astro` page, with its references linked and checked. */
export function renderProse(nodes: RootContent[]): string {
  const tree: Root = { type: 'root', children: structuredClone(nodes) };
  const problems: string[] = [];
  linkReferences(tree, specIndex(), (_, message) => problems.push(`In "${plainText(tree)}": ${message}`));
  failOn(problems);
  remarkTables()(tree);
  visit(tree, 'link', (link) => void (link.url = withBase(link.url)));
  // Angle brackets are text here: a placeholder such as <run id> is not a tag.
  return toHtml(toHast(tree, { handlers: { html: (_, { value }: { value: string }) => ({ type: 'text', value }) } }));
}

/** Draws a line of Markdown in the same way, without a paragraph around it. */
export function renderInline(markdown: string): string {
  const { children } = parseMarkdown(markdown);
  const [first] = children;
  if (children.length !== 1 || first?.type !== 'paragraph') return renderProse(children);
  return renderPhrase(first.children);
}

/** Draws the inside of a paragraph. */
export function renderPhrase(children: PhrasingContent[]): string {
  return renderProse([{ type: 'paragraph', children }]).slice('<p>'.length, -'</p>'.length);
}

import type { Paragraph, Root, RootContent } from 'mdast';
import type { ContainerDirective } from 'mdast-util-directive';
import remarkGfm from 'remark-gfm';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import { visit } from 'unist-util-visit';
import type { ContentPage } from './pages.ts';
import { anchorHeadings } from '../markdown/headings.ts';
import { resolveSchemes } from '../markdown/references.ts';
import { parseMarkdown, plainText } from '../markdown/tree.ts';
import type { SpecIndex } from '../spec/model.ts';

const writer = unified().use(remarkStringify, { bullet: '-' }).use(remarkGfm, { tablePipeAlign: false });

function labelOf({ name, attributes }: ContainerDirective): string {
  const { id, level, party, keyword, title } = attributes ?? {};
  const remark = keyword ? '; the keyword is this edition’s' : '';
  if (name === 'rule') return `Requirement \`${id?.slice('r-'.length)}\` (${level}, ${party}${remark}) {#${id}}`;
  return name === 'editors-note' ? `Editor's note (informative): ${title}` : `${name.toUpperCase()}:`;
}

function plainNode(node: RootContent): RootContent {
  if (node.type === 'containerDirective') {
    const label: Paragraph = { type: 'paragraph', children: [{ type: 'html', value: labelOf(node) }] };
    return { type: 'blockquote', children: [label, ...node.children] };
  }
  if (node.type !== 'textDirective') return node;
  return node.name === 'name'
    ? { type: 'inlineCode', value: plainText(node) }
    : { type: 'strong', children: node.children };
}

/** Writes a page as ordinary Markdown: no directives, each anchor spelt out, and every link a whole URL. */
export function pageText(page: ContentPage, index: SpecIndex, toUrl: (path: string) => string): string {
  const tree: Root = parseMarkdown(page.body);
  for (const [heading, { url }] of anchorHeadings(tree, page)) {
    if (heading.type === 'heading') heading.children.push({ type: 'html', value: ` {${url.slice(url.indexOf('#'))}}` });
  }
  // Drawing the page has already checked its links.
  resolveSchemes(tree, index, () => undefined);
  visit(tree, (node) => {
    if (node.type === 'link' && /^[/#]/.test(node.url)) node.url = toUrl(node.url.replace(/^#/, `/${page.id}/#`));
    if (!('children' in node)) return;
    const children: RootContent[] = node.children;
    children.forEach((child, position) => (children[position] = plainNode(child)));
  });
  return `# ${page.title}\n\n<${toUrl(`/${page.id}/`)}>\n\n${writer.stringify(tree)}`;
}

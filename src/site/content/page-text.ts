import type { Paragraph, Root, RootContent } from 'mdast';
import type { ContainerDirective } from 'mdast-util-directive';
import remarkGfm from 'remark-gfm';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import { visit } from 'unist-util-visit';
import type { PageName } from './pages.ts';
import { anchorHeadings } from '../markdown/headings.ts';
import { linkReferences } from '../markdown/references.ts';
import { plainText, text } from '../markdown/tree.ts';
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
  // A span only gives its words a colour.
  if (node.type === 'html' && /^<\/?span\b[^>]*>$/.test(node.value)) return text('');
  // A line break in a table's cell has no form in Markdown.
  if (node.type === 'html' && node.value === '<br>') return text(' — ');
  if (node.type !== 'textDirective') return node;
  return node.name === 'name'
    ? { type: 'inlineCode', value: plainText(node) }
    : { type: 'strong', children: node.children };
}

/** Writes a page as ordinary Markdown: no directives, each anchor spelt out, and every link a whole URL. */
export function pageText(page: PageName, tree: Root, index: SpecIndex, toUrl: (path: string) => string): string {
  const address = toUrl(`/${page.id}/`);
  for (const [heading, { url }] of anchorHeadings(tree, page)) {
    if (heading.type === 'heading') heading.children.push({ type: 'html', value: ` {${url.slice(url.indexOf('#'))}}` });
  }
  // A section of this same text needs no link. Drawing the page has already checked every reference.
  const sections = index.sections.filter(({ url }) => !url.startsWith(`/${page.id}/`));
  linkReferences(tree, { ...index, sections }, () => undefined);
  visit(tree, (node) => {
    if ('url' in node && !URL.canParse(node.url)) {
      node.url = node.url.startsWith('/') ? toUrl(node.url) : new URL(node.url, address).href;
    }
    if (!('children' in node)) return;
    const children: RootContent[] = node.children;
    children.forEach((child, position) => (children[position] = plainNode(child)));
  });
  return `# ${page.title}\n\n<${address}>\n\n${writer.stringify(tree)}`;
}

import type { Properties } from 'hast';
import type { Emphasis, Nodes, PhrasingContent, Root, RootContent, Text } from 'mdast';
import type {} from 'mdast-util-directive';
import type {} from 'mdast-util-to-hast';
import remarkDirective from 'remark-directive';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { visit } from 'unist-util-visit';

const parser = unified().use(remarkParse).use(remarkGfm).use(remarkDirective);

/** Turns what only looks like a directive, such as the `:30` of `19:30`, back into text. */
export function restoreColons(tree: Root): void {
  visit(tree, 'textDirective', (node, position, parent) => {
    if (node.children.length === 0 && parent && position !== undefined)
      parent.children[position] = text(`:${node.name}`);
  });
}

/** Parses the Markdown of the content folder as the build does. */
export function parseMarkdown(markdown: string): Root {
  const tree = parser.parse(markdown);
  restoreColons(tree);
  return tree;
}

const SEPARATORS: Partial<Record<Nodes['type'], string>> = {
  root: '\n',
  containerDirective: '\n',
  list: '\n',
  listItem: '\n',
  table: '\n',
  tableRow: ' | ',
};

/** Gives a node's words, with one line for each paragraph, item or row. */
export function plainText(node: Nodes): string {
  if ('value' in node) return node.type === 'html' ? '' : node.value.replace(/\s+/g, ' ');
  return 'children' in node ? node.children.map(plainText).join(SEPARATORS[node.type] ?? '') : '';
}

export function text(value: string): Text {
  return { type: 'text', value };
}

/** Makes a node that is drawn as the given HTML element. */
export function element(hName: string, hProperties: Properties, children: PhrasingContent[]): Emphasis {
  return { type: 'emphasis', data: { hName, hProperties }, children };
}

/** Copies prose for showing in a second place, where its terms and names have no anchors and its examples do not run. */
export function quotable<Node extends RootContent>(nodes: Node[]): Node[] {
  const children = structuredClone(nodes).filter((node) => !(node.type === 'code' && node.lang === 'example'));
  const root: Root = { type: 'root', children };
  visit(root, 'textDirective', (node) => {
    node.data = { hName: node.name === 'name' ? 'code' : 'b' };
  });
  return children;
}

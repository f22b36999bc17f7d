import type { Root, RootContent } from 'mdast';
import { visit } from 'unist-util-visit';

/** Copies prose for showing in a second place, where its terms and names have no anchors and its examples do not run. */
export function quotable<Node extends RootContent>(nodes: Node[]): Node[] {
  const children = structuredClone(nodes).filter((node) => !(node.type === 'code' && node.lang === 'example'));
  const root: Root = { type: 'root', children };
  visit(root, 'textDirective', (node) => {
    node.data = { hName: node.name === 'name' ? 'code' : 'b' };
  });
  return children;
}

import type { Element, Root } from 'hast';
import { SKIP, visit } from 'unist-util-visit';
import { withBase } from '../layout/browser/links.ts';

const RAW_LINK = /(<[a-z][^<>]*?\s(?:href|src)=")([^"]*)/g;

/** Puts the base path before every root-relative link, also in the raw HTML that other plugins write. */
export function rehypeBaseLinks(base: string): (tree: Root) => void {
  return (tree) => {
    visit(tree, (node) => {
      if (node.type === 'raw') {
        node.value = node.value.replace(RAW_LINK, (_, before: string, url: string) => before + withBase(url, base));
      } else if (node.type === 'element') {
        for (const name of ['href', 'src']) {
          const url = node.properties[name];
          if (typeof url === 'string') node.properties[name] = withBase(url, base);
        }
      }
    });
  };
}

/** Puts a link to itself beside each heading. Starlight's own, with an icon each, make a tenth of Part II's markup. */
export function rehypeHeadingLinks(): (tree: Root) => void {
  return (tree) => {
    visit(tree, 'element', (heading, position, parent) => {
      const { id } = heading.properties;
      if (!/^h[2-6]$/.test(heading.tagName) || typeof id !== 'string' || !parent || position === undefined) return;
      const properties = { className: ['sl-anchor-link'], href: `#${id}`, ariaLabelledBy: [id] };
      const link: Element = { type: 'element', tagName: 'a', properties, children: [] };
      // Starlight's table of contents follows the reader by this class.
      const className = ['sl-heading-wrapper', `level-${heading.tagName}`];
      parent.children[position] = {
        type: 'element',
        tagName: 'div',
        properties: { className },
        children: [heading, link],
      };
      return SKIP;
    });
  };
}

import type { Root } from 'hast';
import { visit } from 'unist-util-visit';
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

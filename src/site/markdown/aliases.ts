import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { element } from './tree.ts';

/** Puts each retired anchor inside its successor, so that an old link still lands there. */
export function drawAliases(tree: Root, aliases: Record<string, string>): void {
  visit(tree, (node) => {
    const holder = node.type === 'containerDirective' ? node.children[0] : node;
    if (holder?.type !== 'heading' && holder?.type !== 'paragraph') return;
    for (const [id, target] of Object.entries(aliases)) {
      if (target === node.data?.hProperties?.id)
        holder.children.unshift(element('span', { id, className: ['alias'] }, []));
    }
  });
}

import type { Paragraph, Root } from 'mdast';
import { SKIP, visit } from 'unist-util-visit';
import { element, text } from './tree.ts';

/** Frames each code block, with a copy button and the caption that its `title="…"` gives. */
export function remarkCodeFrames(): (tree: Root) => void {
  return (tree) => {
    visit(tree, 'code', (code, position, parent) => {
      if (!parent || position === undefined) return;
      const title = /\btitle="([^"]*)"/.exec(code.meta ?? '')?.[1];
      const caption: Paragraph[] = title
        ? [{ type: 'paragraph', data: { hName: 'figcaption' }, children: [text(title)] }]
        : [];
      const button = element('button', { type: 'button', className: ['button', 'small', 'copy-code', 'needs-js'] }, [
        text('Copy'),
      ]);
      parent.children[position] = {
        type: 'blockquote',
        data: { hName: 'figure', hProperties: { className: ['code-frame'] } },
        children: [...caption, code, { type: 'paragraph', data: { hName: 'div' }, children: [button] }],
      };
      return SKIP;
    });
  };
}

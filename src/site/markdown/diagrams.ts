import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { renderDiagram } from '../diagrams/diagrams.ts';

/** Draws each `::diagram{name="…"}`. */
export function remarkDiagrams(): (tree: Root) => void {
  return (tree) => {
    visit(tree, 'leafDirective', ({ name, attributes }, index, parent) => {
      if (name !== 'diagram' || !parent || index === undefined) return;
      parent.children[index] = { type: 'html', value: renderDiagram(attributes?.name ?? '') };
    });
  };
}

import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { RISK_NAMES } from '../../engines/harborview/grammar/index.ts';
import { isOneOf } from '../../protocol/json.ts';
import { harborviewExcerpt } from '../examples/harborview-excerpts.ts';
import { element, parseMarkdown, text } from './tree.ts';

/** Replaces each `::harborview{show="…"}` with what the engine's own tables say. */
export function remarkHarborview(): (tree: Root) => void {
  return (tree) => {
    visit(tree, 'leafDirective', ({ name, attributes }, index, parent) => {
      if (name !== 'harborview' || !parent || index === undefined) return;
      const excerpt = parseMarkdown(harborviewExcerpt(attributes?.show ?? ''));
      drawRiskLevels(excerpt);
      parent.children.splice(index, 1, ...excerpt.children);
    });
  };
}

/** A risk level that ends a cell gets its usual colour and icon. In a table's head, `destructive` is the hint. */
function drawRiskLevels(tree: Root): void {
  visit(tree, 'table', ({ children: rows }) => {
    for (const cell of rows.slice(1).flatMap((row) => row.children)) {
      const last = cell.children.at(-1);
      if (last?.type !== 'inlineCode' || !isOneOf(RISK_NAMES, last.value)) continue;
      cell.children.splice(-1, 1, element('span', { className: ['risk', `risk-${last.value}`] }, [text(last.value)]));
    }
  });
}

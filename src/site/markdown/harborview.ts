import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { RISK_NAMES } from '../../engines/harborview/grammar/index.ts';
import { isOneOf } from '../../protocol/json.ts';
import { harborviewExcerpt } from '../harborview/excerpts.ts';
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

/** A cell that holds just a risk level gets the colour and icon that it has everywhere. Row 0 names the hints. */
function drawRiskLevels(tree: Root): void {
  visit(tree, 'table', ({ children: rows }) => {
    for (const cell of rows.slice(1).flatMap((row) => row.children)) {
      const [only, ...others] = cell.children;
      if (others.length > 0 || only?.type !== 'inlineCode' || !isOneOf(RISK_NAMES, only.value)) continue;
      cell.children = [element('span', { className: ['risk', `risk-${only.value}`] }, [text(only.value)])];
    }
  });
}

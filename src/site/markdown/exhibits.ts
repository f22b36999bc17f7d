import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';
import type { VFile } from 'vfile';
import { RISK_NAMES } from '../../engines/harborview/grammar/index.ts';
import { isOneOf } from '../../protocol/json.ts';
import { locate } from '../content/pages.ts';
import { renderDiagram } from '../diagrams/diagrams.ts';
import { renderComparison } from '../examples/comparison-view.ts';
import { recordComparisons } from '../examples/comparisons.ts';
import { renderExample } from '../examples/example-view.ts';
import { harborviewExcerpt } from '../examples/harborview-excerpts.ts';
import { recordAll } from '../examples/in-markdown.ts';
import { pageOfFile } from '../spec/index.ts';
import { element, parseMarkdown, text } from './tree.ts';

/** Runs each `example` fence and each `:fact[…]` on the engine, and draws what it answered. */
export function remarkExamples(): (tree: Root, file: VFile) => Promise<void> {
  return async (tree, file) => {
    const page = pageOfFile(file);
    const found = await recordAll(tree, (line) => (page ? locate(page, line) : `${file.path}:${line}`));
    const shown = new Set<string>();
    for (const { parent, index, value } of found) {
      parent.children[index] =
        typeof value === 'string' ? { type: 'text', value } : { type: 'html', value: renderExample(value, shown) };
    }
  };
}

/** Records each `::comparison{name="…"}`, and draws its two sides. */
export function remarkComparisons(): (tree: Root) => Promise<void> {
  return async (tree) => {
    const comparisons = await recordComparisons(tree);
    visit(tree, 'leafDirective', (node, index, parent) => {
      const comparison = comparisons.get(node);
      if (!comparison || !parent || index === undefined) return;
      parent.children[index] = { type: 'html', value: renderComparison(comparison) };
    });
  };
}

/** Draws each `::diagram{name="…"}`. */
export function remarkDiagrams(): (tree: Root) => void {
  return (tree) => {
    visit(tree, 'leafDirective', ({ name, attributes }, index, parent) => {
      if (name !== 'diagram' || !parent || index === undefined) return;
      parent.children[index] = { type: 'html', value: renderDiagram(attributes?.name ?? '') };
    });
  };
}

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

import type { Root, RootContent } from 'mdast';
import type { LeafDirective } from 'mdast-util-directive';
import { visit } from 'unist-util-visit';
import type { VFile } from 'vfile';
import { RISK_NAMES } from '../../engines/harborview/grammar/index.ts';
import { isOneOf } from '../../protocol/json.ts';
import { messageOf } from '../../protocol/wording.ts';
import { locate } from '../content/pages.ts';
import { renderDiagram } from '../diagrams/diagrams.ts';
import { renderComparison } from '../examples/comparison-view.ts';
import { recordComparison } from '../examples/comparisons.ts';
import { renderExample } from '../examples/example-view.ts';
import { harborviewExcerpt } from '../examples/harborview-excerpts.ts';
import { recordAll } from '../examples/in-markdown.ts';
import { pageOfFile } from '../spec/index.ts';
import { failOn } from '../spec/problems.ts';
import { element, parseMarkdown, text } from './tree.ts';

type Transformer = (tree: Root, file: VFile) => Promise<void>;
type Attributes = NonNullable<LeafDirective['attributes']>;

/** Names the file and line that an author wrote. A Part's page is joined from several files. */
function placeIn(file: VFile, line = 1): string {
  const page = pageOfFile(file);
  return page ? locate(page, line) : `${file.path}:${line}`;
}

/** Runs each `example` fence and each `:fact[…]` on the engine, and draws what it answered. */
export function remarkExamples(): Transformer {
  return async (tree, file) => {
    const found = await recordAll(tree, (line) => placeIn(file, line));
    const shown = new Set<string>();
    for (const { parent, index, value } of found) {
      parent.children[index] =
        typeof value === 'string' ? { type: 'text', value } : { type: 'html', value: renderExample(value, shown) };
    }
  };
}

/** Replaces each `::name{…}` with what `draw` gives. If any fails, one error names them all, each by its file and line. */
function replacing(
  name: string,
  draw: (attributes: Attributes) => RootContent[] | Promise<RootContent[]>,
): Transformer {
  return async (tree, file) => {
    const found: [LeafDirective, RootContent[]][] = [];
    visit(tree, 'leafDirective', (node, _index, parent) => {
      if (node.name === name && parent) found.push([node, parent.children]);
    });
    const problems: string[] = [];
    for (const [node, siblings] of found) {
      try {
        siblings.splice(siblings.indexOf(node), 1, ...(await draw(node.attributes ?? {})));
      } catch (error) {
        problems.push(`${placeIn(file, node.position?.start.line)}: ${messageOf(error)}`);
      }
    }
    failOn(problems);
  };
}

/** Records each `::comparison{name="…"}`, and draws its two sides. */
export function remarkComparisons(): Transformer {
  return replacing('comparison', async ({ name }) => [
    { type: 'html', value: renderComparison(await recordComparison(name ?? '')) },
  ]);
}

/** Draws each `::diagram{name="…"}`. */
export function remarkDiagrams(): Transformer {
  return replacing('diagram', ({ name }) => [{ type: 'html', value: renderDiagram(name ?? '') }]);
}

/** Replaces each `::harborview{show="…"}` with what the engine's own tables say. */
export function remarkHarborview(): Transformer {
  return replacing('harborview', ({ show }) => {
    const excerpt = parseMarkdown(harborviewExcerpt(show ?? ''));
    drawRiskLevels(excerpt);
    return excerpt.children;
  });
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

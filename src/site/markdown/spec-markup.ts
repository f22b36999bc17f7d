import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';
import type { VFile } from 'vfile';
import { locate, type ContentPage } from '../content/pages.ts';
import { pageOfFile, specIndex } from '../spec/index.ts';
import type { SpecIndex } from '../spec/model.ts';
import { failOn } from '../spec/problems.ts';
import { readReleased } from '../spec/released.ts';
import { drawDirectives } from './directives.ts';
import { drawHeadings } from './headings.ts';
import { linkReferences, type Complain } from './references.ts';
import { appendPreviews, linkTerms } from './terms.ts';
import { element, restoreColons } from './tree.ts';

/** Draws one page's markup, and fails on every reference that leads nowhere. */
export function drawPage(tree: Root, page: ContentPage, index: SpecIndex, aliases: Record<string, string>): void {
  const problems: string[] = [];
  const complain: Complain = (node, message) =>
    problems.push(`${locate(page, node?.position?.start.line)}: ${message}`);

  restoreColons(tree);
  drawHeadings(tree, page);
  linkReferences(tree, index, complain);
  const terms = linkTerms(tree, page, index.terms).map(({ term }) => term);
  drawDirectives(tree, index, complain);
  drawAliases(tree, aliases);
  appendPreviews(tree, terms);
  failOn(problems);
}

/** The plugin for the markup of docs/writing.md: sections, rules, notes, terms, names and references. */
export function remarkSpecMarkup(): (tree: Root, file: VFile) => void {
  return (tree, file) => {
    const page = pageOfFile(file);
    if (page) drawPage(tree, page, specIndex(), readReleased()[page.id]?.aliases ?? {});
  };
}

/** Puts each retired anchor inside its successor, so that an old link still lands there. */
function drawAliases(tree: Root, aliases: Record<string, string>): void {
  visit(tree, (node) => {
    const holder = node.type === 'containerDirective' ? node.children[0] : node;
    if (holder?.type !== 'heading' && holder?.type !== 'paragraph') return;
    for (const [id, target] of Object.entries(aliases)) {
      if (target === node.data?.hProperties?.id)
        holder.children.unshift(element('span', { id, className: ['alias'] }, []));
    }
  });
}

import type { RehypePlugins, RemarkPlugins } from '@astrojs/markdown-remark';
import { remarkInstall } from '../install/directive.ts';
import { remarkCodeFrames } from './code-frames.ts';
import { remarkComparisons, remarkDiagrams, remarkExamples, remarkHarborview } from './exhibits.ts';
import { rehypeBaseLinks, rehypeHeadingLinks } from './links.ts';
import { remarkSchemaLinks } from './schema-links.ts';
import { remarkSpecMarkup } from './spec-markup.ts';
import { remarkTables } from './tables.ts';

/** Lists every Markdown plugin of the site, in the order in which they run. */
export function markdownPlugins(base: string): { remarkPlugins: RemarkPlugins; rehypePlugins: RehypePlugins } {
  return {
    remarkPlugins: [
      remarkExamples,
      remarkComparisons,
      remarkDiagrams,
      remarkHarborview,
      remarkInstall,
      remarkSchemaLinks,
      // This one rejects any directive that the plugins above have left over.
      remarkSpecMarkup,
      remarkCodeFrames,
      remarkTables,
    ],
    rehypePlugins: [rehypeHeadingLinks, [rehypeBaseLinks, base]],
  };
}

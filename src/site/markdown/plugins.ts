import type { RehypePlugins, RemarkPlugins } from '@astrojs/markdown-remark';
import { rehypeBaseLinks } from './base-links.ts';

/** Lists every Markdown plugin of the site, in the order in which they run. */
export function markdownPlugins(base: string): { remarkPlugins: RemarkPlugins; rehypePlugins: RehypePlugins } {
  return {
    remarkPlugins: [],
    rehypePlugins: [[rehypeBaseLinks, base]],
  };
}

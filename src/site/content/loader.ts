import { createMarkdownProcessor } from '@astrojs/markdown-remark';
import type { Loader, LoaderContext } from 'astro/loaders';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { refreshSpecIndex } from '../spec/index.ts';
import { CONTENT_DIR } from './pages.ts';

async function renderAll({ config, store, parseData }: LoaderContext): Promise<void> {
  const processor = await createMarkdownProcessor(config.markdown);
  const { pages } = refreshSpecIndex();
  for (const { id, file, frontmatter, body } of pages) {
    const data = await parseData({ id, data: frontmatter, filePath: file });
    const options = { frontmatter, fileURL: pathToFileURL(file) };
    const { code, metadata } = await processor.render(body, options);
    store.set({ id, data, filePath: file, rendered: { html: code, metadata: { headings: metadata.headings } } });
  }
  for (const id of store.keys()) if (!pages.some((page) => page.id === id)) store.delete(id);
}

/**
 * Loads the prose. Unlike Astro's `glob` loader it joins the sections of a Part, lets a plugin's error fail the
 * build, and keeps no page from an earlier build, since a page depends on the other pages and on the engine.
 */
export function contentLoader(): Loader {
  return {
    name: 'pilotage-content',
    async load(context) {
      await renderAll(context);
      const dir = resolve(CONTENT_DIR);
      context.watcher?.add(dir).on('all', (_event, path) => {
        if (path.startsWith(dir)) renderAll(context).catch((error: unknown) => context.logger.error(String(error)));
      });
    },
  };
}

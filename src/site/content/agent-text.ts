import { exhibitsAsMarkdown } from '../examples/as-markdown.ts';
import { specIndex } from '../spec/index.ts';
import { pageText } from './page-text.ts';
import type { ContentPage } from './pages.ts';

/** Writes a Markdown page as agents get it, with its examples recorded. */
export async function agentText(page: ContentPage, toUrl: (path: string) => string): Promise<string> {
  return pageText({ ...page, body: await exhibitsAsMarkdown(page.body, page.file) }, specIndex(), toUrl);
}

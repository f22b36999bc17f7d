import type { Root } from 'mdast';
import type { VFile } from 'vfile';
import { locate } from '../content/pages.ts';
import { renderExample } from '../examples/example-view.ts';
import { recordAll } from '../examples/in-markdown.ts';
import { pageOfFile } from './page-of-file.ts';

/** Runs each `example` fence and each `:fact[…]` on the engine, and draws what it answered. */
export function remarkExamples(): (tree: Root, file: VFile) => Promise<void> {
  return async (tree, file) => {
    const page = pageOfFile(file);
    const found = await recordAll(tree, (line) => (page ? locate(page, line) : `${file.path}:${line}`));
    for (const { parent, index, value } of found) {
      parent.children[index] =
        typeof value === 'string' ? { type: 'text', value } : { type: 'html', value: renderExample(value) };
    }
  };
}

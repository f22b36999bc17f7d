import { resolve } from 'node:path';
import type { VFile } from 'vfile';
import type { ContentPage } from '../content/pages.ts';
import { specIndex } from '../spec/index.ts';

/** Finds the page that a plugin is drawing. */
export function pageOfFile(file: VFile): ContentPage | undefined {
  return specIndex().pages.find((page) => resolve(page.file) === file.path);
}

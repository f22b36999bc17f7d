import { resolve } from 'node:path';
import type { VFile } from 'vfile';
import catalog from '../../../vectors/vectors.json' with { type: 'json' };
import { readPages, type ContentPage } from '../content/pages.ts';
import { collectIndex } from './collect.ts';
import type { SpecIndex } from './model.ts';

declare global {
  /** A build loads this module three times (configuration, content, pages); they share one index. */
  var pilotageSpecIndex: SpecIndex | undefined;
}

/** Gives the index of the site's prose. For build-time code only. */
export function specIndex(): SpecIndex {
  return (globalThis.pilotageSpecIndex ??= collectIndex(readPages(), catalog.vectors));
}

/** Reads the prose anew, after a file has changed. */
export function refreshSpecIndex(): SpecIndex {
  globalThis.pilotageSpecIndex = undefined;
  return specIndex();
}

/** Finds the page that a plugin is drawing. */
export function pageOfFile(file: VFile): ContentPage | undefined {
  return specIndex().pages.find((page) => resolve(page.file) === file.path);
}

import { bundlePage } from '../bundle.ts';

/** Builds a page with all of Monaco and its JSON worker, as its documentation sets it up. Gives the built folder. */
export function buildStockMonaco(): Promise<string> {
  const entries = {
    page: 'bench/entries/stock-monaco.ts',
    'editor.worker': 'monaco-editor/editor/editor.worker.js',
    'json.worker': 'monaco-editor/languages/features/json/json.worker.js',
  };
  return bundlePage('monaco', entries, '<link rel="stylesheet" href="page.css">');
}

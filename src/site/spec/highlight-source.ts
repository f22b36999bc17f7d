import { createShikiHighlighter, type ShikiHighlighter } from '@astrojs/markdown-remark';
import { readFileSync } from 'node:fs';

let highlighter: Promise<ShikiHighlighter> | undefined;

/** Gives the HTML of a file for its page under `/source/`. */
export async function highlightSource(file: string): Promise<string> {
  const language = /\.(ts|mjs)$/.test(file) ? 'ts' : file.endsWith('.json') ? 'json' : 'plaintext';
  highlighter ??= createShikiHighlighter({ theme: 'css-variables' });
  return (await highlighter).codeToHtml(readFileSync(file, 'utf8').trimEnd(), language);
}

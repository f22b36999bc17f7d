import type { Root } from 'hast';
import { selectAll } from 'hast-util-select';
import { createHash } from 'node:crypto';

const CHARSET = /<meta charset="utf-8"\s*\/?>/i;

function scriptHashes(page: Root): string[] {
  const inline = selectAll('script:not([src]):not([type$="json"])', page);
  const sources = inline.map(({ children: [code] }) => (code?.type === 'text' ? code.value : ''));
  return [...new Set(sources)].map((source) => `'sha256-${createHash('sha256').update(source).digest('base64')}'`);
}

/** Adds the Content Security Policy as a `<meta>`, since a static host may send no headers. */
export function withPolicy(html: string, page: Root, path: string): string {
  if (!CHARSET.test(html)) throw new Error(`${path} has no <meta charset="utf-8">, after which its policy must go.`);
  const policy = [
    "default-src 'self'",
    // Pagefind is WebAssembly.
    ["script-src 'self' 'wasm-unsafe-eval'", ...scriptHashes(page)].join(' '),
    // Monaco writes style elements, and Shiki style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "worker-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
  ].join('; ');
  return html.replace(CHARSET, `$&<meta http-equiv="Content-Security-Policy" content="${policy}">`);
}

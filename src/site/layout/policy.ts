import { fromHtml } from 'hast-util-from-html';
import { selectAll } from 'hast-util-select';
import { createHash } from 'node:crypto';

/** The pages on which readers type the address of a server of their own. */
const CONNECTING = ['/playground', '/vectors'];

function scriptHashes(html: string): string[] {
  const inline = selectAll('script:not([src]):not([type$="json"])', fromHtml(html, { fragment: true }));
  const sources = inline.map(({ children: [code] }) => (code?.type === 'text' ? code.value : ''));
  return [...new Set(sources)].map((source) => `'sha256-${createHash('sha256').update(source).digest('base64')}'`);
}

/** Writes a route's Content Security Policy. Of inline scripts, it allows those in `html` and no others. */
export function securityPolicy(route: string, html: string): string {
  return [
    "default-src 'self'",
    // Pagefind is WebAssembly.
    ["script-src 'self' 'wasm-unsafe-eval'", ...scriptHashes(html)].join(' '),
    ...(CONNECTING.includes(route) ? ["connect-src 'self' http: https:"] : []),
    // Monaco writes style elements, and Shiki style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "worker-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
  ].join('; ');
}

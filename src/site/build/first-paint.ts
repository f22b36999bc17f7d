import type { MiddlewareHandler } from 'astro';
import { base, outDir } from 'astro:config/server';
import type { Element, Root } from 'hast';
import { fromHtml } from 'hast-util-from-html';
import { select, selectAll } from 'hast-util-select';
import { toHtml } from 'hast-util-to-html';
import { readFileSync } from 'node:fs';
import type { Manifest } from 'vite';
import { withBase } from '../layout/browser/links.ts';

/** The long pages at which links arrive. Their style sheets would wait on the line behind their text or scripts. */
const SELF_STYLED = /\/(playground|spec\/part-\d)\/?$/;

const readBuilt = (file: string): string => readFileSync(new URL(file, outDir), 'utf8');
const fileOf = (address: unknown): string => String(address).slice(withBase('/', base).length);

/** Puts a page's style sheets into it, so that its first paint needs no second request. */
function inlineStyles(head: Element): void {
  for (const link of selectAll('link[rel="stylesheet"]:not([media])', head)) {
    const value = readBuilt(fileOf(link.properties.href));
    const style: Element = { type: 'element', tagName: 'style', properties: {}, children: [{ type: 'text', value }] };
    head.children.splice(head.children.indexOf(link), 0, style);
    // A disabled link is not fetched, and it keeps Vite from adding the sheet again with a later chunk.
    link.properties.disabled = true;
  }
}

/** Asks at once for the scripts of a page's `<main>`, and for all that they import. */
function preloadScripts(page: Root, head: Element): void {
  const manifest: Manifest = JSON.parse(readBuilt('.vite/manifest.json'));
  const files = selectAll('main script[src]', page).map(({ properties }) => fileOf(properties.src));
  const chunks = new Set(Object.values(manifest).filter(({ file }) => files.includes(file)));
  for (const { file, imports = [] } of chunks) {
    const properties = { rel: ['modulepreload'], href: withBase(`/${file}`) };
    head.children.push({ type: 'element', tagName: 'link', properties, children: [] });
    for (const chunk of imports.flatMap((key) => manifest[key] ?? [])) chunks.add(chunk);
  }
}

/** The middleware that makes the Parts and the playground start sooner. */
export const onRequest: MiddlewareHandler = async ({ url, routePattern }, next) => {
  const response = await next();
  if (!SELF_STYLED.test(url.pathname) || routePattern.startsWith('/source/')) return response;
  const page = fromHtml(await response.text());
  const head = select('head', page);
  if (head) inlineStyles(head);
  if (head && routePattern === '/playground') preloadScripts(page, head);
  return new Response(toHtml(page, { collapseEmptyAttributes: true, allowDangerousCharacters: true }), response);
};

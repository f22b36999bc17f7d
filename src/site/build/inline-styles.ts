import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The long pages at which links arrive. Their style sheets would wait on the line behind their text or scripts. */
const SELF_STYLED = /^\/(playground|spec\/part-\d)\/$/;

/** Puts the style sheets of those pages into them, so that their first paint needs no second request. */
export function withInlineStyles(html: string, route: string, dir: string): string {
  if (!SELF_STYLED.test(route)) return html;
  return html.replace(
    /<link rel="stylesheet" href="[^"]*\/(_astro\/[^"]+)">/g,
    // A disabled link is not fetched, and it keeps Vite from adding the sheet again with a later chunk.
    (link, file: string) => `<style>${readFileSync(join(dir, file), 'utf8')}</style>${link.replace('>', ' disabled>')}`,
  );
}

import type { AstroIntegration } from 'astro';
import { fromHtml } from 'hast-util-from-html';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { recordsOf, type SearchRecord } from '../search/records.ts';
import { writeSearchIndex } from '../search/write-index.ts';
import { specIndex } from '../spec/index.ts';
import { failOn } from '../spec/problems.ts';
import { checkReleased, readReleased } from '../spec/released.ts';
import { withPolicy } from './csp.ts';
import { withInlineStyles } from './inline-styles.ts';

async function finishPages(dir: string): Promise<void> {
  const records: SearchRecord[] = [];
  const files = (await readdir(dir, { recursive: true })).filter((file) => file.endsWith('.html'));
  for (const file of files.sort()) {
    const html = await readFile(join(dir, file), 'utf8');
    const page = fromHtml(html);
    const route = `/${file.replaceAll('\\', '/').replace(/index\.html$/, '')}`;
    await writeFile(join(dir, file), withInlineStyles(withPolicy(html, page, file), route, dir));
    records.push(...recordsOf(page, route));
  }
  await writeSearchIndex(records, join(dir, 'pagefind'));
}

/** Guards the released anchors before a build, and after it adds security policies, inline styles and search. */
export function finishSite(): AstroIntegration {
  return {
    name: 'pilotage-site',
    hooks: {
      'astro:build:start': () => failOn(checkReleased(readReleased(), specIndex().anchors)),
      'astro:build:done': ({ dir }) => finishPages(fileURLToPath(dir)),
    },
  };
}

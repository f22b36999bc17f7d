import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { declaredSteps } from '../flows.ts';

const ROOT = '.cache/bench/starlight';

const CONFIG = `import starlight from '@astrojs/starlight';
export default { cacheDir: './cache', integrations: [starlight({ title: 'Pilotage' })] };`;

const COLLECTIONS = `import { docsLoader } from '@astrojs/starlight/loaders';
import { docsSchema } from '@astrojs/starlight/schema';
import { defineCollection } from 'astro:content';
export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`;

function write(path: string, text: string): void {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  writeFileSync(join(ROOT, path), text);
}

/** Counts the pages of a built site, leaving out the permalinks, which only redirect. */
export function countPages(folder: string): number {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return files.filter((file) => file.endsWith('.html') && !file.startsWith(`r${sep}`)).length;
}

/** Lists our pages of prose as llms-full.txt has them, each as its route and a Markdown file. */
function proseFiles(): [route: string, text: string][] {
  return readFileSync('dist/llms-full.txt', 'utf8')
    .split(/^(?=# .*\n\n<http)/m)
    .flatMap((page) => {
      const [, title, url, body] = /^# (.*)\n\n<(http.*)>\n([^]*)/.exec(page) ?? [];
      if (!url || !body) return [];
      const text = body.replace(/ \{#[\w-]+\}/g, '').replaceAll(`](${new URL(url).origin}`, '](');
      return [[new URL(url).pathname, `---\ntitle: ${JSON.stringify(title)}\n---\n${text}`]];
    });
}

/** A short page, in place of one of ours that is not prose: a rule's, a vector's or a source file's. */
function shortFile(number: number): [route: string, text: string] {
  const json = JSON.stringify(declaredSteps(1 + (number % 4)), null, 2);
  const body = `## Example ${number}\n\nA program, and what it does.\n\n\`\`\`json\n${json}\n\`\`\`\n`;
  return [`/more/${number}/`, `---\ntitle: Page ${number}\nsidebar: { hidden: true }\n---\n${body}`];
}

/**
 * Builds Starlight with its defaults and no cache, on the text of our pages, with short pages added up to `pages`.
 * Gives the built folder.
 */
export function buildStockStarlight(pages = 0): string {
  rmSync(ROOT, { recursive: true, force: true });
  write('astro.config.mjs', CONFIG);
  write('package.json', '{"type": "module", "dependencies": {"astro": "*", "@astrojs/starlight": "*"}}');
  write('src/content.config.ts', COLLECTIONS);
  write('public/favicon.svg', readFileSync('dist/favicon.svg', 'utf8'));
  const prose = proseFiles();
  const files = [...prose, ...Array.from({ length: pages - prose.length }, (_, number) => shortFile(number))];
  for (const [route, text] of files) write(`src/content/docs${route}index.md`, text);
  execFileSync(process.execPath, [resolve('node_modules/astro/astro.js'), 'build'], { cwd: ROOT, stdio: 'pipe' });
  return join(ROOT, 'dist');
}

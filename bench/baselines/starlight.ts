import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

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

/** Builds Starlight with its defaults on the text of our pages, and gives the built folder. */
export function buildStockStarlight(): string {
  rmSync(ROOT, { recursive: true, force: true });
  write('astro.config.mjs', CONFIG);
  write('package.json', '{"type": "module", "dependencies": {"astro": "*", "@astrojs/starlight": "*"}}');
  write('src/content.config.ts', COLLECTIONS);
  write('public/favicon.svg', readFileSync('dist/favicon.svg', 'utf8'));
  for (const [route, text] of proseFiles()) write(`src/content/docs${route}index.md`, text);
  execFileSync(process.execPath, [resolve('node_modules/astro/astro.js'), 'build'], { cwd: ROOT, stdio: 'pipe' });
  return join(ROOT, 'dist');
}

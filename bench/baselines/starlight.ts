import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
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

/** Builds Starlight with its defaults, on the text of our pages as llms-full.txt has it. Gives the built folder. */
export function buildStockStarlight(): string {
  write('astro.config.mjs', CONFIG);
  write('package.json', '{"type": "module", "dependencies": {"astro": "*", "@astrojs/starlight": "*"}}');
  write('src/content.config.ts', COLLECTIONS);
  write('public/favicon.svg', readFileSync('dist/favicon.svg', 'utf8'));
  for (const page of readFileSync('dist/llms-full.txt', 'utf8').split(/^(?=# .*\n\n<http)/m)) {
    const [, title, url, body] = /^# (.*)\n\n<(http.*)>\n([^]*)/.exec(page) ?? [];
    if (!url || !body) continue;
    const text = body.replace(/ \{#[\w-]+\}/g, '').replaceAll(`](${new URL(url).origin}`, '](');
    write(`src/content/docs${new URL(url).pathname}index.md`, `---\ntitle: ${JSON.stringify(title)}\n---\n${text}`);
  }
  execFileSync(process.execPath, [resolve('node_modules/astro/astro.js'), 'build', '--silent'], {
    cwd: ROOT,
    stdio: 'pipe',
  });
  return join(ROOT, 'dist');
}

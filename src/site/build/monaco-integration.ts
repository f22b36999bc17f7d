import { mkdir, writeFile } from 'node:fs/promises';
import { extname, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import { bundleMonaco, type Bundle } from './monaco-bundle.ts';

const TYPES: Record<string, string> = { '.js': 'text/javascript', '.css': 'text/css', '.ttf': 'font/ttf' };

/** Puts the Monaco bundle among the site's hashed assets, and gives the page its addresses as `MONACO_FILES`. */
export function monacoBundle(): AstroIntegration {
  let files: Bundle['files'] = new Map();
  let assets = '';
  return {
    name: 'monaco-bundle',
    hooks: {
      'astro:config:setup': async ({ command, config, updateConfig, addWatchFile }) => {
        if (command !== 'build' && command !== 'dev') return;
        const bundle = await bundleMonaco(fileURLToPath(config.root));
        [files, assets] = [bundle.files, config.build.assets];
        for (const source of bundle.sources) addWatchFile(new URL(source, config.root));
        const address = (extension: string): string =>
          posix.join(config.base, assets, ...[...files.keys()].filter((name) => extname(name) === extension));
        const addresses = JSON.stringify({ script: address('.js'), style: address('.css') });
        updateConfig({ vite: { define: { MONACO_FILES: addresses } } });
      },
      'astro:server:setup': ({ server }) => {
        server.middlewares.use((request, response, next) => {
          const name = posix.basename(request.url ?? '').replace(/\?.*/, '');
          const file = files.get(name);
          if (file) response.writeHead(200, { 'content-type': TYPES[extname(name)] }).end(file);
          else next();
        });
      },
      'astro:build:done': async ({ dir }) => {
        const folder = new URL(`${assets}/`, dir);
        await mkdir(folder, { recursive: true });
        for (const [name, contents] of files) await writeFile(new URL(name, folder), contents);
      },
    },
  };
}

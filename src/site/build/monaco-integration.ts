import { mkdir, writeFile } from 'node:fs/promises';
import { extname, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroConfig, AstroIntegration } from 'astro';
import type { UserConfig } from 'vite';
import { bundleMonaco, type Bundle } from './monaco-bundle.ts';

const TYPES: Record<string, string> = { '.js': 'text/javascript', '.css': 'text/css', '.ttf': 'font/ttf' };

/** Puts the Monaco bundle among the site's hashed assets, and gives the page its addresses as `MONACO_FILES`. */
export function monacoBundle(): AstroIntegration {
  let config: AstroConfig;
  let bundle = Promise.resolve<Bundle>({ files: new Map(), sources: [] });

  async function definitions(): Promise<UserConfig> {
    const names = [...(await bundle).files.keys()];
    const address = (extension: string): string =>
      posix.join(config.base, config.build.assets, ...names.filter((name) => extname(name) === extension));
    return { define: { MONACO_FILES: JSON.stringify({ script: address('.js'), style: address('.css') }) } };
  }

  return {
    name: 'monaco-bundle',
    hooks: {
      'astro:config:setup': async (setup) => {
        if (setup.command !== 'build' && setup.command !== 'dev') return;
        config = setup.config;
        bundle = bundleMonaco(fileURLToPath(config.root));
        // A build draws the prose meanwhile.
        if (setup.command === 'build') return;
        for (const source of (await bundle).sources) setup.addWatchFile(new URL(source, config.root));
        setup.updateConfig({ vite: await definitions() });
      },
      'astro:build:setup': async ({ updateConfig }) => updateConfig(await definitions()),
      'astro:server:setup': ({ server }) => {
        server.middlewares.use(async (request, response, next) => {
          const name = posix.basename(request.url ?? '').replace(/\?.*/, '');
          const file = (await bundle).files.get(name);
          if (file) response.writeHead(200, { 'content-type': TYPES[extname(name)] }).end(file);
          else next();
        });
      },
      'astro:build:done': async ({ dir }) => {
        const folder = new URL(`${config.build.assets}/`, dir);
        await mkdir(folder, { recursive: true });
        for (const [name, contents] of (await bundle).files) await writeFile(new URL(name, folder), contents);
      },
    },
  };
}

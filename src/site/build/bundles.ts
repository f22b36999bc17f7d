// Monaco and the workers share no module with a page. So esbuild bundles them, in seconds and beside the rest of the
// build, where Rollup would take over a minute.
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroConfig, AstroIntegration } from 'astro';
import { build, type Plugin } from 'esbuild';
import { contentType } from 'mime-types';
import type { UserConfig } from 'vite';

const ENTRIES = {
  monaco: 'src/playground/editor/monaco/monaco-surface.ts',
  'engine.worker': 'src/playground/profiles/harborview/engine.worker.ts',
  'logbook.worker': 'src/playground/profiles/logbook/logbook.worker.ts',
};

/** Scripts, style sheet and icon font by their hashed names, and our sources that went into them. */
interface Bundled {
  files: Map<string, Uint8Array>;
  sources: string[];
}

/** The SDK imports Ajv even where it is given another validator. Ajv would add 41 KB, over 40%, to each worker. */
function withoutAjv(root: URL): Plugin {
  const path = fileURLToPath(new URL('src/site/build/without-ajv.ts', root));
  return {
    name: 'without-ajv',
    setup: (esbuild) => esbuild.onResolve({ filter: /\/ajv-provider\.js$/ }, () => ({ path })),
  };
}

async function bundle(root: URL): Promise<Bundled> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: fileURLToPath(root),
    entryPoints: ENTRIES,
    entryNames: '[name].[hash]',
    assetNames: '[name].[hash]',
    outdir: 'bundles',
    bundle: true,
    minify: true,
    charset: 'utf8',
    format: 'esm',
    target: 'es2022',
    loader: { '.ttf': 'file' },
    plugins: [withoutAjv(root)],
    metafile: true,
    write: false,
  });
  return {
    files: new Map(outputFiles.map(({ path, contents }) => [basename(path), contents])),
    sources: Object.keys(metafile.inputs).filter((path) => path.startsWith('src/')),
  };
}

/** Defines `BUNDLES`: the address of each file, by its name without the hash. */
function addresses({ files }: Bundled, { base, build: { assets } }: AstroConfig): UserConfig {
  const entries = [...files.keys()].map((name) => [
    name.replace(/\.\w+(?=\.\w+$)/, ''),
    posix.join(base, assets, name),
  ]);
  return { define: { BUNDLES: JSON.stringify(Object.fromEntries(entries)) } };
}

/** Puts the bundles among the site's hashed assets, and gives the playground their addresses. */
export function bundles(): AstroIntegration {
  let config: AstroConfig;
  let bundled = Promise.resolve<Bundled>({ files: new Map(), sources: [] });
  return {
    name: 'pilotage-bundles',
    hooks: {
      'astro:config:setup': async (setup) => {
        if (setup.command !== 'build' && setup.command !== 'dev') return;
        config = setup.config;
        bundled = bundle(config.root);
        // A build draws the prose meanwhile.
        if (setup.command === 'build') return;
        for (const source of (await bundled).sources) setup.addWatchFile(new URL(source, config.root));
        setup.updateConfig({ vite: addresses(await bundled, config) });
      },
      'astro:build:setup': async ({ updateConfig }) => updateConfig(addresses(await bundled, config)),
      'astro:server:setup': ({ server }) => {
        server.middlewares.use(async (request, response, next) => {
          const name = posix.basename(request.url ?? '').replace(/\?.*/, '');
          const file = (await bundled).files.get(name);
          if (file) response.writeHead(200, { 'content-type': contentType(name) || undefined }).end(file);
          else next();
        });
      },
      'astro:build:done': async ({ dir }) => {
        const folder = new URL(`${config.build.assets}/`, dir);
        await mkdir(folder, { recursive: true });
        for (const [name, contents] of (await bundled).files) await writeFile(new URL(name, folder), contents);
      },
    },
  };
}

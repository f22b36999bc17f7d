import type { AstroIntegration } from 'astro';
import { readFileSync, writeFileSync } from 'node:fs';
import { transformWithEsbuild, type Plugin } from 'vite';

/** The page takes the engine worker's address from the server build, which Astro does not minify. */
const minifyEngine: Plugin = {
  name: 'minify-engine-worker',
  async renderChunk(code, { fileName, name }) {
    if (name !== 'engine.worker') return null;
    return (await transformWithEsbuild(code, fileName, { format: 'esm', minify: true, legalComments: 'none' })).code;
  },
};

/** Makes the playground start sooner: a small worker, and all its scripts asked for at once. */
export function playgroundBundle(): AstroIntegration {
  const scripts: string[] = [];
  const findScripts = (base: string): Plugin => ({
    name: 'find-playground-scripts',
    // Only now have the chunks that hold nothing but CSS been taken out.
    writeBundle(_options, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
      const main = chunks.find(({ moduleIds }) => moduleIds.some((id) => id.endsWith('/src/playground/main.tsx')));
      const files = new Set(main ? [main.fileName] : []);
      for (const file of files)
        chunks.find(({ fileName }) => fileName === file)?.imports.forEach((id) => files.add(id));
      scripts.push(...[...files].map((file) => `${base.replace(/\/$/, '')}/${file}`));
    },
  });
  return {
    name: 'playground-bundle',
    hooks: {
      'astro:config:setup': ({ config, updateConfig }) => {
        updateConfig({ vite: { plugins: [findScripts(config.base)], worker: { plugins: () => [minifyEngine] } } });
      },
      'astro:build:done': ({ dir }) => {
        if (scripts.length === 0) throw new Error('No chunk of the build holds src/playground/main.tsx.');
        const page = new URL('playground/index.html', dir);
        const links = scripts.map((href) => `<link rel="modulepreload" href="${href}">`).join('');
        writeFileSync(page, readFileSync(page, 'utf8').replace('</head>', `${links}</head>`));
      },
    },
  };
}

import type { AstroIntegration } from 'astro';
import { rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { UserConfig } from 'vite';
import { writeSearchIndex } from '../search/write-index.ts';
import { specIndex } from '../spec/index.ts';
import { failOn } from '../spec/problems.ts';
import { checkReleased, readReleased } from '../spec/released.ts';
import { compressSite } from './compress.ts';
import { startPreparing } from './prepared.ts';

const vite: UserConfig = {
  build: {
    // The security policy allows no inline script that a page's head does not know of.
    assetsInlineLimit: (file) => (file.endsWith('.js') ? false : undefined),
    // For first-paint.ts.
    manifest: true,
    reportCompressedSize: false,
  },
};

/** Starts the second process and guards the released anchors, and at the end indexes and compresses. List it last. */
export function finishSite(): AstroIntegration {
  return {
    name: 'pilotage-site',
    hooks: {
      'astro:config:setup': ({ command, config, addMiddleware, updateConfig }) => {
        updateConfig({ vite });
        if (command !== 'build') return;
        addMiddleware({ order: 'pre', entrypoint: new URL('first-paint.ts', import.meta.url) });
        startPreparing(config.site ?? '', config.base);
      },
      'astro:build:start': () => failOn(checkReleased(readReleased(), specIndex().anchors)),
      'astro:build:setup': ({ target, updateConfig }) => {
        // The server's bundle is run once and thrown away.
        if (target === 'server') updateConfig({ build: { rollupOptions: { treeshake: false } } });
      },
      'astro:build:done': async ({ dir }) => {
        await rm(new URL('.vite', dir), { recursive: true });
        await writeSearchIndex(fileURLToPath(dir));
        compressSite(fileURLToPath(dir));
      },
    },
  };
}

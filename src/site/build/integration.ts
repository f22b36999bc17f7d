import type { AstroIntegration } from 'astro';
import { fileURLToPath } from 'node:url';
import { writeSearchIndex } from '../search/write-index.ts';
import { specIndex } from '../spec/index.ts';
import { failOn } from '../spec/problems.ts';
import { checkReleased, readReleased } from '../spec/released.ts';
import { compressSite } from './compress.ts';

/** Guards the released anchors, and at the end indexes and compresses. List it last. */
export function finishSite(): AstroIntegration {
  return {
    name: 'pilotage-site',
    hooks: {
      'astro:build:start': () => failOn(checkReleased(readReleased(), specIndex().anchors)),
      'astro:build:done': async ({ dir }) => {
        await writeSearchIndex(fileURLToPath(dir));
        compressSite(fileURLToPath(dir));
      },
    },
  };
}

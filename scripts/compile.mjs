// Writes the JavaScript of lib/: the command and the package's exports, which share their code in a few chunks.
import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const { bin, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
/** @type {string[]} */
const files = [bin.pilotage, ...Object.values(exports).flatMap((entry) => entry.default ?? [])];

rmSync('lib', { recursive: true, force: true });
await build({
  entryPoints: files.map((file) => file.replace(/lib\/(.*)\.js$/, 'src/$1.ts')),
  outbase: 'src',
  outdir: 'lib',
  // The command finds the package's own files two folders up, from a chunk as from its source.
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
});

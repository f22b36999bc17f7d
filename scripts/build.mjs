// npm run build: compiles the command and builds the site, side by side, packs both into the site's tarball, and notes
// what they were built from.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ROOT, run } from './run.mjs';

/** The site shows the examples and some of the tests, under /source/. */
const FOLDERS = ['src', 'content', 'public', 'schemas', 'vectors', 'examples', 'tests', 'scripts'];
const FILES = ['astro.config.mjs', 'package.json', 'package-lock.json', 'tsconfig.json', 'tsconfig.lib.json'];
const STAMP = join(ROOT, '.cache/built');

/** Sums up all that a build depends on. */
function sources() {
  const { SITE_URL, BASE_PATH, OUT_DIR } = process.env;
  const hash = createHash('sha256').update(JSON.stringify([SITE_URL, BASE_PATH, OUT_DIR]));
  const inFolders = FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  );
  for (const file of [...FILES, ...inFolders.sort()]) {
    const path = join(ROOT, file);
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) hash.update(`${file}\0`).update(readFileSync(path));
  }
  return hash.digest('hex');
}

/** Tells one build's output from another's, and from none. */
function outputs() {
  const site = process.env.OUT_DIR || 'dist';
  const files = ['lib/cli/main.js', join(site, 'index.html'), join(site, 'pilotage.tgz')];
  return files.map((file) => statSync(resolve(ROOT, file), { throwIfNoEntry: false })?.mtimeMs).join();
}

/** Tells whether lib/ and the site are as the last build left them, and nothing has changed since. */
export function isBuilt() {
  return existsSync(STAMP) && readFileSync(STAMP, 'utf8') === `${sources()} ${outputs()}`;
}

/**
 * Builds and packs both, and tells whether that succeeded.
 * @returns {Promise<boolean>}
 */
export async function build() {
  const builtFrom = sources();
  const results = await Promise.all([
    run('build of the command', 'npm run --silent build:lib'),
    run('build of the site', 'npm run --silent build:site'),
  ]);
  if (results.includes(false) || !(await run('tarball of the package', 'node scripts/pack.mjs'))) return false;
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  writeFileSync(STAMP, `${builtFrom} ${outputs()}`);
  return true;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const isNeeded = !process.argv.includes('--if-changed') || !isBuilt();
  if (isNeeded && !(await build())) process.exitCode = 1;
}

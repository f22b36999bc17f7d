// Writes the package into the built site, as a tarball that npm installs with no registry and no build.
// `npm pack` could write it from a staged copy, but takes three times as long: it always compresses at level 9.
import { createWriteStream, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { pack } from 'tar-stream';

const SITE = process.env.OUT_DIR || 'dist';
/** The site's compressed copies and the tarball itself, which "files" in package.json also leaves out. */
const PACKED = /\.(br|gz|tgz)$/;
/** A dependency's source maps, and the packages inside it, which have their own entries in npm's record. */
const UNUSED = /\.map$|(^|\/)node_modules\//;
/** A fixed time gives the same files the same checksum, which lock files record. */
const mtime = new Date('2000-01-01T00:00:00Z');

/** @type {(path: string) => Record<string, never>} */
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

const manifest = readJson('package.json');
const tarball = pack();

/**
 * Adds a file, or the files in a folder, to the tarball.
 * @param {string} source
 * @param {string} target
 * @param {RegExp} [leftOut] Matches paths within the folder.
 */
function add(source, target, leftOut) {
  const names = statSync(source).isFile() ? [''] : readdirSync(source, { recursive: true, encoding: 'utf8' });
  for (const name of names.map((name) => name.replaceAll('\\', '/')).sort()) {
    const file = join(source, name);
    if (leftOut?.test(name) || !statSync(file).isFile()) continue;
    tarball.entry({ name: posix.join('package', target, name), mtime }, readFileSync(file));
  }
}

const published = {
  ...manifest,
  bundleDependencies: Object.keys(manifest.dependencies),
  scripts: undefined,
  devDependencies: undefined,
  overrides: undefined,
  // npm asks the registry about a peer even if the peer is optional, and retries for over a minute.
  peerDependencies: undefined,
  peerDependenciesMeta: undefined,
};
tarball.entry({ name: 'package/package.json', mtime }, `${JSON.stringify(published, null, 2)}\n`);

add(SITE, 'dist', PACKED);
for (const path of ['README.md', 'LICENSE', ...manifest.files]) {
  if (path !== 'dist' && !path.startsWith('!')) add(path, path);
}
for (const [path, { dev }] of Object.entries(readJson('node_modules/.package-lock.json').packages)) {
  if (!dev) add(path, path, UNUSED);
}
tarball.finalize();
await pipeline(tarball, createGzip(), createWriteStream(join(SITE, 'pilotage.tgz')));

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, ROOT, run } from './run.mjs';

/**
 * Reads the packages of a lock file.
 * @param {string} path
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesOf(path) {
  const file = join(ROOT, path);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}

/** Installs the packages of the lock file, unless npm's own record says that they are there. */
export function ensurePackages() {
  const { node } = process.versions;
  if (parseInt(node) < 20) fail(`This needs Node 20 or later, and this is Node ${node}.`);
  const installed = packagesOf('node_modules/.package-lock.json');
  const isMissing = Object.entries(packagesOf('package-lock.json')).some(
    ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version,
  );
  if (!isMissing) return;
  console.log('Installing packages…');
  if (!run('npm ci --include=dev --ignore-scripts')) fail('"npm ci" failed. Its output above says why.');
}

if (process.argv[1] === import.meta.filename) ensurePackages();

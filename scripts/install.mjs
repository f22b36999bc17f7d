import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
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
export async function ensurePackages() {
  const { node } = process.versions;
  if (node.localeCompare('20.19.0', 'en', { numeric: true }) < 0)
    fail(`This needs Node 20.19 or later, and this is Node ${node}.`);
  const installed = packagesOf('node_modules/.package-lock.json');
  const isMissing = Object.entries(packagesOf('package-lock.json')).some(
    ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version,
  );
  if (!isMissing) return;
  console.log('Installing packages…');
  if (!(await run('packages', 'npm ci --include=dev --ignore-scripts')))
    fail('"npm ci" failed. Its output above says why.');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await ensurePackages();

import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, ROOT, run } from './run.mjs';

const STAMP = join(ROOT, 'node_modules', '.installed-lock');

/** Installs the packages of the lock file, unless exactly those are installed. */
export function ensurePackages() {
  if (parseInt(process.versions.node) < 20)
    fail(`This needs Node 20 or later, and this is Node ${process.versions.node}.`);
  const lock = createHash('sha256')
    .update(readFileSync(join(ROOT, 'package-lock.json')))
    .digest('hex');
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === lock) return;
  console.log('Installing packages…');
  if (!run('npm ci --include=dev --ignore-scripts')) fail('"npm ci" failed. Its output above says why.');
  writeFileSync(STAMP, lock);
}

if (process.argv[1] === import.meta.filename) ensurePackages();

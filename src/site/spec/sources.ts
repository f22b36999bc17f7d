import { existsSync, readdirSync, statSync } from 'node:fs';
import { posix } from 'node:path';

const PLAIN_PATH = /^(?!node_modules\b)\w[\w.-]*(\/\w[\w.-]*)*\/?$/;

/** Lists the files that a `source:` link names: one file, or those of a folder. Hidden and outside paths give none. */
export function sourceFiles(path: string): string[] {
  if (!PLAIN_PATH.test(path) || !existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => sourceFiles(posix.join(path, name)));
}

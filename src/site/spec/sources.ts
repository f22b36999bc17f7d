import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { z } from 'zod';

export const SOURCES_FILE = 'content/released-sources.json';

const PLAIN_PATH = /^(?!node_modules\b)\w[\w.-]*(\/\w[\w.-]*)*\/?$/;

/** Lists the files that a `source:` link names: one file, or those of a folder. Hidden and outside paths give none. */
export function sourceFiles(path: string): string[] {
  if (!PLAIN_PATH.test(path) || !existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => sourceFiles(posix.join(path, name)));
}

/** Maps every path that has ever had a page under `/source/`, and those linked now, to where its code is today. */
export function sourcePages(linked: string[]): Record<string, string> {
  const released = z.record(z.string(), z.string()).parse(JSON.parse(readFileSync(SOURCES_FILE, 'utf8')));
  return { ...released, ...Object.fromEntries(linked.map((path) => [path, path])) };
}

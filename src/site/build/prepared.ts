import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { VectorResult } from '../../conformance/index.ts';
import type { RecordedRule } from '../requirements/record.ts';

/** What pages show that is slow to make and needs nothing of Astro. */
export interface Prepared {
  rules: Record<string, RecordedRule>;
  vectors: Record<string, VectorResult>;
  /** Each page of prose as agents get it, by its id. */
  texts: Record<string, string>;
  /** The HTML of each source file that has a page, by its path. */
  sources: Record<string, string>;
}

declare global {
  /** A build's configuration and its pages each load this module. */
  var pilotagePrepared: Promise<Prepared> | undefined;
}

/** Has a second process do that work, while the build draws the prose and bundles. */
export function startPreparing(site: string, base: string): void {
  const command = ['--import', 'tsx', 'src/site/build/prepare.ts', site, base];
  const running = promisify(execFile)(process.execPath, command, { maxBuffer: Infinity });
  globalThis.pilotagePrepared = running.then(({ stdout }) => JSON.parse(stdout));
  // A fault is reported by the first page that asks. One in the prose has by then been reported, and more plainly.
  globalThis.pilotagePrepared.catch(() => undefined);
}

/** Gives what was prepared for this build. The development server prepares nothing, so there a page makes its own. */
export async function prepared(): Promise<Prepared> {
  return globalThis.pilotagePrepared ?? { rules: {}, vectors: {}, texts: {}, sources: {} };
}

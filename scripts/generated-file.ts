import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';

/** Formats and writes a file that is made from an origin. With --check, only fails if the file is out of date. */
export async function writeGenerated(target: string, text: string, origin: string): Promise<void> {
  const source = await format(text, { ...(await resolveConfig(target)), filepath: target });
  if (!process.argv.includes('--check')) {
    writeFileSync(target, source);
  } else if (readFileSync(target, 'utf8') !== source) {
    console.error(`${target} does not match ${origin}. Run "npm run generate".`);
    process.exitCode = 1;
  }
}

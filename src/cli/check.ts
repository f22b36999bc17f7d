import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { MAX_TEXT_BYTES } from '../authoring/text.ts';
import { harborview } from '../engines/harborview/index.ts';
import { connectHost, serveInMemory } from '../mcp/index.ts';
import { checkBytes } from './check-flow.ts';
import { printReport, type FileReport } from './check-report.ts';
import { EXIT } from './exit.ts';

const REASONS: Record<string, string> = {
  ENOENT: 'There is no such file. Check its name.',
  EISDIR: 'This is a directory. Name the files in it, as in flows/*.json.',
  EACCES: 'You may not read this file. Check its permissions.',
};

/** Adds `pilotage check`. */
export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('validate flows against a fresh Harborview, and print their diagnostics and plans; nothing is run')
    .argument('<files...>', 'files of buildingflow/1; "-" is standard input')
    .option('--json', 'print one JSON document: {"files": [{file, valid, diagnostics, plan}]}')
    .action(check);
}

/** Reads a file, stopping one byte past the limit, or says why it cannot be read. */
async function read(file: string): Promise<Uint8Array | string> {
  try {
    return await buffer(file === '-' ? process.stdin : createReadStream(file, { end: MAX_TEXT_BYTES }));
  } catch (error) {
    return (error instanceof Error && 'code' in error && REASONS[String(error.code)]) || String(error);
  }
}

async function check(files: string[], { json }: { json?: true }): Promise<void> {
  const host = await connectHost(serveInMemory(harborview));
  const reports: FileReport[] = [];
  for (const file of files) {
    const bytes = await read(file);
    const verdict = typeof bytes === 'string' ? undefined : await checkBytes(bytes, host.language());
    if (!verdict) console.error(`pilotage: ${file}: ${bytes}`);
    else if (!json) console.log((reports.length > 0 ? '\n' : '') + printReport({ file, ...verdict }));
    reports.push({ file, ...(verdict ?? { valid: false, diagnostics: [], error: String(bytes) }) });
  }
  await host.close();

  if (json) console.log(JSON.stringify({ files: reports }, null, 2));
  if (reports.some(({ error }) => error)) process.exitCode = EXIT.usage;
  else process.exitCode = reports.every(({ valid }) => valid) ? EXIT.fine : EXIT.findings;
}

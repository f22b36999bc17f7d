import type { Command } from 'commander';
import { harborview } from '../engines/harborview/index.ts';
import type { LanguageClient } from '../host/index.ts';
import { connectHost, serveInMemory } from '../mcp/index.ts';
import type { JsonObject } from '../protocol/json.ts';
import { decodeText } from '../text/decode.ts';
import { markDiagnostics } from '../text/program.ts';
import { readJson } from '../text/reader.ts';
import { MAX_TEXT_BYTES, positionAt, type Marker } from '../text/text.ts';
import { isWorkFile, readWorkFile } from '../text/work-file.ts';
import { printReport, type FileDiagnostic, type FileReport } from './check-report.ts';
import { checkWork } from './check-work.ts';
import { EXIT } from './exit.ts';
import { readBytes, whyUnread } from './files.ts';

/** Adds `pilotage check`. */
export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description(
      'validate flows (programs for the Harborview example server) against a new Harborview instance, and print their diagnostics and plans; nothing is run',
    )
    .argument(
      '<files...>',
      'buildingflow/1 programs, or .pilotage.json files downloaded from the playground; "-" is standard input',
    )
    .option('--json', 'print one JSON document: {"files": [{file, valid, diagnostics, plan}]}')
    .action(check);
}

function locate(text: string, markers: readonly Marker[]): FileDiagnostic[] {
  return markers.map(({ range, fix: _fix, ...marker }) => {
    const end = positionAt(text, range.end);
    return { ...marker, ...positionAt(text, range.start), end_line: end.line, end_column: end.column };
  });
}

/** Refuses a file as a whole. */
function refuse(code: string, message: string): Omit<FileReport, 'file'> {
  return { valid: false, diagnostics: locate('', [{ range: { start: 0, end: 0 }, severity: 'error', code, message }]) };
}

async function checkWorkFile(text: string, record: JsonObject): Promise<Omit<FileReport, 'file'>> {
  const read = readWorkFile(record, 'Update pilotage.');
  if (!read.ok) return refuse('unreadable', `This work file cannot be read. ${read.message}`);
  const findings = await checkWork(text, read.work);
  if (!findings) {
    const cause =
      'This work file is for your own server, but "pilotage check" can check programs only for Harborview and Logbook.';
    return {
      valid: false,
      diagnostics: [],
      error: `${cause} Run "pilotage inspect", and import the file on the page that it serves.`,
    };
  }
  const { markers, plan } = findings;
  return { valid: markers.every(({ severity }) => severity !== 'error'), diagnostics: locate(text, markers), plan };
}

/** Takes the bytes of a file through the playground's reader and then to a Server. */
async function checkBytes(bytes: Uint8Array, language: LanguageClient): Promise<Omit<FileReport, 'file'>> {
  const decoded = decodeText(bytes);
  if (!decoded.ok) return refuse('unreadable', decoded.message);

  const { text } = decoded;
  const reading = readJson(text);
  if (!reading.ok) return { valid: false, diagnostics: locate(text, reading.problems) };
  if (isWorkFile(reading.value)) return checkWorkFile(text, reading.value);

  const answer = await language.validate(reading.value);
  if (answer.type !== 'result')
    return refuse(answer.type === 'request-error' ? answer.kind : answer.type, answer.message);
  const { valid, diagnostics, plan } = answer.value;
  return { valid, diagnostics: locate(text, markDiagnostics(text, diagnostics)), plan };
}

function checkFile(file: string, language: LanguageClient): Promise<FileReport> {
  return readBytes(file, MAX_TEXT_BYTES).then(
    async (bytes) => ({ file, ...(await checkBytes(bytes, language)) }),
    (error: unknown) => ({ file, valid: false, diagnostics: [], error: whyUnread(error) }),
  );
}

async function check(files: string[], { json }: { json?: true }): Promise<void> {
  const host = await connectHost(serveInMemory(harborview));
  const reports: FileReport[] = [];
  for (const file of files) {
    const report = await checkFile(file, host.language());
    if (report.error) console.error(`pilotage: ${file}: ${report.error}`);
    else if (!json) console.log((reports.length > 0 ? '\n' : '') + printReport(report));
    reports.push(report);
  }
  await host.close();

  if (json) console.log(JSON.stringify({ files: reports }, null, 2));
  if (reports.some(({ error }) => error)) process.exitCode = EXIT.usage;
  else process.exitCode = reports.every(({ valid }) => valid) ? EXIT.fine : EXIT.findings;
}

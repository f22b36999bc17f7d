// Checks the program in a work file of the playground, with the settings that it would be run with.
import { harborview } from '../engines/harborview/index.ts';
import { logbook } from '../engines/logbook/index.ts';
import type { LanguageClient, Plan } from '../host/index.ts';
import { connectHost, serveInMemory } from '../mcp/index.ts';
import { appendPointer } from '../protocol/pointer.ts';
import { hasErrors, SUCCESS } from '../protocol/results.ts';
import type { Diagnostic } from '../protocol/wire.ts';
import type { ServerDefinition } from '../server/index.ts';
import { followPointer, isAboutProgram, rangeInLiteral, rangeOfPointer } from '../text/locate.ts';
import { markDiagnostics, readProgram } from '../text/program.ts';
import { readJson, type JsonReading } from '../text/reader.ts';
import type { Marker } from '../text/text.ts';
import type { Work } from '../text/work-file.ts';

/** What was found, with each marker at its place in the file. */
export interface Findings {
  markers: Marker[];
  plan?: Plan;
}

/** The members of a work file that hold a text. */
type Field = 'text' | 'input' | 'context';

const SERVERS = new Map([harborview, logbook].map((server) => [server.name, server]));

/** Validation sees neither the mode nor the input. This server checks an execute request in full, and runs no step. */
function withoutRuns(server: ServerDefinition): ServerDefinition {
  const run = (): { outcome: typeof SUCCESS } => ({ outcome: SUCCESS });
  return { ...server, open: (...args) => server.open(...args).map((language) => ({ ...language, run })) };
}

/** Checks the work that was read from a file. It gives nothing if the work is for a server that is not built in. */
export async function checkWork(file: string, work: Work): Promise<Findings | undefined> {
  const server = SERVERS.get(work.server);
  if (!server) return undefined;
  const host = await connectHost(serveInMemory(withoutRuns(server)), { approve: () => true });
  return checkOn(host.language(), file, work).finally(() => host.close());
}

async function checkOn(language: LanguageClient, file: string, work: Work): Promise<Findings> {
  const { locator, execution } = language.manifestEntry ?? {};
  const [program, input, context] = [
    readProgram(work.text, locator),
    readSetting(work.input),
    readSetting(work.context),
  ];
  if (!program.ok || !input.ok || !context.ok) {
    const problems = (field: Field, reading: JsonReading): Marker[] =>
      reading.ok ? [] : inFile(file, field, reading.problems);
    return { markers: [...problems('text', program), ...problems('input', input), ...problems('context', context)] };
  }
  const refused = ({ type, message, kind = type }: { type: string; message: string; kind?: string }): Findings => ({
    markers: [{ range: { start: 0, end: 0 }, severity: 'error', code: kind, message }],
  });

  const validation = await language.validate(program.value, context.value);
  if (validation.type !== 'result') return refused(validation);
  const { valid, diagnostics, plan } = validation.value;
  if (!valid) return { markers: mark(file, work, diagnostics) };

  // A held catalog token and an idempotency key mean something only in the Session that they were used in.
  const report = await language.run({
    program: program.value,
    input: input.value,
    context: context.value,
    mode: execution === 'immediate' ? execution : work.mode,
    testRun: work.options.test_run,
    store: work.options.store,
  });
  if (report.type === 'request-error' || report.type === 'carrier-error') return refused(report);
  const onSettings = report.type === 'ran' ? (report.response.diagnostics ?? []) : [];
  if (!hasErrors(onSettings)) return { markers: mark(file, work, diagnostics), plan };
  return { markers: mark(file, work, [...diagnostics, ...onSettings]) };
}

function readSetting(text: string): JsonReading {
  return text.trim() === '' ? { ok: true, value: undefined } : readJson(text);
}

function mark(file: string, work: Work, diagnostics: readonly Diagnostic[]): Marker[] {
  const markers = markDiagnostics(work.text, diagnostics);
  const inSetting = (field: Field): Marker[] => {
    const own = markers.filter(({ code }) => code === `${field}_binding`);
    const placed = own.map((marker) => ({ ...marker, range: rangeOfPointer(work[field], String(marker.path)) }));
    return inFile(file, field, placed);
  };
  return [...inFile(file, 'text', markers.filter(isAboutProgram)), ...inSetting('input'), ...inSetting('context')];
}

/** Moves markers from the text of a member to where the file has that text, as a JSON string. */
function inFile(file: string, field: Field, markers: readonly Marker[]): Marker[] {
  const node = followPointer(file, appendPointer('', field))?.node;
  return markers.map((marker) => ({
    ...marker,
    range: node?.type === 'string' ? rangeInLiteral(file, node, marker.range) : { start: 0, end: 0 },
  }));
}

import { decodeText } from '../../text/decode.ts';
import { formatValue } from '../../text/format.ts';
import { readJson } from '../../text/reader.ts';
import { DEFAULT_SERVER } from '../../text/share-link.ts';
import { isWorkFile, readWorkFile, WORK_FILE } from '../../text/work-file.ts';
import type { Playground } from '../playground.ts';
import type { PlaygroundSession } from '../session/session.ts';
import { MAX_TEXT_BYTES } from '../../text/text.ts';
import { quote } from '../../protocol/suggest.ts';
import { readLogFile } from '../watch/watched.ts';
import { encodeDraft } from './formats.ts';
import { blankWork, isSameWork, titleOf, type Opened, type Work } from './work.ts';

/** The work in a file, or why there is none. */
export type Imported = { ok: true; opened: Opened } | { ok: false; message: string };

/** Reads a file as work. Any but a work file is a program for the server of `blank`, kept as it is. */
export async function importFile(file: File, blank: Work): Promise<Imported> {
  const refuse = (reason: string): Imported => ({
    ok: false,
    message: `${quote(file.name)} was not opened. ${reason}`,
  });
  const bytes = await file
    .slice(0, MAX_TEXT_BYTES + 1)
    .arrayBuffer()
    .catch(() => undefined);
  if (!bytes) return refuse('The browser could not read it.');
  const decoded = decodeText(new Uint8Array(bytes));
  if (!decoded.ok) return refuse(decoded.message);
  const origin = { kind: 'file', name: file.name } as const;
  const reading = readJson(decoded.text);
  if (!reading.ok || !isWorkFile(reading.value)) {
    return { ok: true, opened: { work: { ...blank, text: decoded.text }, origin } };
  }
  const read = readWorkFile(reading.value, 'Reload the page.');
  return read.ok ? { ok: true, opened: { work: read.work, origin } } : refuse(read.message);
}

/** Tells work that is more than its text. */
export function hasSettings({ work }: Opened): boolean {
  return !isSameWork(work, { ...blankWork(DEFAULT_SERVER), text: work.text, language: work.language });
}

/** Writes work as a file: the plain program, unless there are settings to keep. */
export function fileOf(opened: Opened, plain = !hasSettings(opened)): [name: string, text: string] {
  const { text } = opened.work;
  if (plain) return [fileNameFor(titleOf(opened), /^\s*[{[/`]/.test(text) ? 'json' : 'txt'), text];
  const { savedAt, origin, ...record } = JSON.parse(encodeDraft({ ...opened, savedAt: 0 }));
  return [fileNameFor(titleOf(opened), 'pilotage.json'), formatValue({ ...WORK_FILE, ...record })];
}

/** Makes a file name that every system accepts. */
export function fileNameFor(title: string, extension = 'json'): string {
  const words = title.replace(/(\.pilotage)?\.(jsonc?|txt)$/i, '').match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['program'];
  return `${words.join('-').toLowerCase()}.${extension}`;
}

/** Makes empty work for the server, address and Language on screen, with the context that a new program starts with. */
export function blankBeside({ server, profile, opened }: PlaygroundSession): Work {
  const { endpoint, language } = opened.peek().work;
  return profile?.blank ?? { ...blankWork(server.id), endpoint, language };
}

/** Opens a program, a work file or a wire log, or says why not. A `.json` file is no program for a Language of text. */
export async function openFile({ workspace, session }: Playground, file: File): Promise<void> {
  const log = await readLogFile(file);
  if (typeof log === 'string') return workspace.complain(`${quote(file.name)} was not opened. ${log}`);
  if (log) return workspace.watch(log);
  const { server, language } = session.peek();
  const isForeign = !server.isRemote && language.peek()?.locator === 'text-range' && /\.jsonc?$/i.test(file.name);
  const imported = await importFile(file, isForeign ? blankWork(DEFAULT_SERVER) : blankBeside(session.peek()));
  if (imported.ok) workspace.open(imported.opened);
  else workspace.complain(imported.message);
}

import { decodeText } from '../../text/decode.ts';
import { MAX_TEXT_BYTES } from '../../text/text.ts';
import { quote } from '../../protocol/suggest.ts';
import type { Opened } from './work.ts';

/** The work in a file, or why there is none. */
export type Imported = { ok: true; opened: Opened } | { ok: false; message: string };

/** Reads a file as a flow. Its text is kept as it is, whether or not it is JSON. */
export async function importFile(file: File): Promise<Imported> {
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
  const work = { text: decoded.text, input: '', mode: 'immediate' } as const;
  return { ok: true, opened: { work, origin: { kind: 'file', name: file.name } } };
}

/** Makes a file name that every system accepts. */
export function fileNameFor(title: string): string {
  const words = title.replace(/\.jsonc?$/i, '').match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['flow'];
  return `${words.join('-').toLowerCase()}.json`;
}

/** Hands a text to the browser as a file to save. */
export function downloadText(fileName: string, text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

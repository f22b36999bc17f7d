import { MAX_TEXT_BYTES } from './text.ts';

/** The text of a file, or why it has none. */
export type Decoded = { ok: true; text: string } | { ok: false; message: string };

/** Reads the byte order mark. A file without one is UTF-8. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

/** Turns the bytes of a file into text. Bytes that do not fit are refused, since a guess could change a string. */
export function decodeText(bytes: Uint8Array, mostBytes = MAX_TEXT_BYTES): Decoded {
  if (bytes.length > mostBytes) {
    return {
      ok: false,
      message: `The file is larger than the limit of ${mostBytes / 2 ** 20} MiB.`,
    };
  }
  try {
    return { ok: true, text: new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes) };
  } catch {
    return { ok: false, message: 'The file is not UTF-8, nor UTF-16 with a byte order mark. Save it as UTF-8.' };
  }
}

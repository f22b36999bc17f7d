import { MAX_TEXT_BYTES } from './text.ts';

/** The text of a file, or why it has none. */
export type Decoded = { ok: true; text: string } | { ok: false; message: string };

/** JSON starts with an ASCII character, so its first two bytes tell UTF-16 even without a byte order mark. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || first === 0 ? 'utf-16be' : 'utf-8';
}

/** Turns the bytes of a file into text. Anything but UTF-8 and UTF-16 is refused, since a guess could change a string. */
export function decodeText(bytes: Uint8Array): Decoded {
  if (bytes.length > MAX_TEXT_BYTES) {
    return { ok: false, message: 'The file is larger than 1 MiB, far more than a flow can be.' };
  }
  try {
    return { ok: true, text: new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes) };
  } catch {
    return { ok: false, message: 'The file is not text in UTF-8 or UTF-16. Save it as UTF-8.' };
  }
}

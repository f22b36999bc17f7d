import { createReadStream } from 'node:fs';
import { messageOf } from '../protocol/wording.ts';
import { decodeText } from '../text/decode.ts';
import { UsageError } from './exit.ts';

const MOST_FILE_BYTES = 256 * 1024 * 1024;

const REASONS: Record<string, string> = {
  ENOENT: 'There is no such file. Check its name.',
  EISDIR: 'This is a directory. Name the files in it.',
  EACCES: 'You do not have permission to read this file. Check its permissions.',
};

/** Reads a file, or standard input for `-`, and stops once it is past the limit. */
export async function readBytes(file: string, limit: number): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  return Buffer.concat(chunks);
}

export function whyUnread(error: unknown): string {
  return (error instanceof Error && 'code' in error && REASONS[String(error.code)]) || messageOf(error);
}

/** Reads the text of a file that a command cannot do without. */
export async function readTextFile(file: string): Promise<string> {
  const decoded = await readBytes(file, MOST_FILE_BYTES).then(
    (bytes) => decodeText(bytes, MOST_FILE_BYTES),
    (error: unknown) => ({ ok: false, message: whyUnread(error) }) as const,
  );
  if (decoded.ok) return decoded.text;
  throw new UsageError(`Cannot read ${file === '-' ? 'standard input' : file}. ${decoded.message}`);
}

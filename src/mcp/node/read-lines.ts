import type { Readable } from 'node:stream';

const NEWLINE = 0x0a;

/** Calls back with each line of a stream, or with `undefined` for one that passed `limit` bytes and was dropped. */
export function readLines(input: Readable, limit: number, onLine: (line: string | undefined) => void): void {
  let pieces: Buffer[] = [];
  let size = 0;
  const add = (piece: Buffer): void => {
    size += piece.length;
    if (size <= limit) pieces.push(piece);
  };
  const flush = (): void => {
    const line = size > limit ? undefined : Buffer.concat(pieces).toString().trim();
    [pieces, size] = [[], 0];
    if (line !== '') onLine(line);
  };
  input.on('data', (chunk: Buffer) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      flush();
      start = end + 1;
    }
    add(chunk.subarray(start));
  });
  input.on('end', flush);
}

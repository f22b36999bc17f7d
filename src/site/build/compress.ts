import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';

const COMPRESSIBLE = /\.(html|css|m?js|json|md|txt|xml|svg|ttf)$/;
/** A file that fits one packet gains nothing. */
const PACKET_BYTES = 1400;
/** From this size a file gets level 9, which is within a few per cent of the best, and is kept for the next build. */
const LARGE_BYTES = 64_000;
const CACHE = '.cache/compressed';

const ENCODERS = {
  br: (bytes: Buffer, level: number) =>
    brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: level } }),
  gz: (bytes: Buffer, level: number) => gzipSync(bytes, { level }),
};

function cached(bytes: Buffer, suffix: string, encode: () => Buffer): Buffer {
  const file = join(CACHE, `${createHash('sha256').update(bytes).digest('hex')}.${suffix}`);
  if (!existsSync(file)) writeFileSync(file, encode());
  return readFileSync(file);
}

/** Writes `.br` and `.gz` beside each text file of a built site, for `pilotage site` to send. */
export function compressSite(dir: string): void {
  mkdirSync(CACHE, { recursive: true });
  for (const entry of readdirSync(dir, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || !COMPRESSIBLE.test(entry.name)) continue;
    const file = join(entry.parentPath, entry.name);
    const bytes = readFileSync(file);
    if (bytes.length <= PACKET_BYTES) continue;
    for (const [suffix, encode] of Object.entries(ENCODERS)) {
      const encoded = bytes.length < LARGE_BYTES ? encode(bytes, 5) : cached(bytes, suffix, () => encode(bytes, 9));
      writeFileSync(`${file}.${suffix}`, encoded);
    }
  }
}

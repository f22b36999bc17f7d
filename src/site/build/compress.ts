import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';

const COMPRESSIBLE = /\.(html|css|m?js|json|md|txt|xml|svg|ttf)$/;
/** A file that fits one packet gains nothing. */
const PACKET_BYTES = 1400;
/** From this size a script or style sheet gets level 9. On the many pages it would cost 10 seconds to save 2%. */
const LARGE_BYTES = 64_000;

/** Writes `.br` and `.gz` beside each text file of a built site, for `pilotage site` to send. */
export function compressSite(dir: string): void {
  for (const entry of readdirSync(dir, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || !COMPRESSIBLE.test(entry.name)) continue;
    const file = join(entry.parentPath, entry.name);
    const bytes = readFileSync(file);
    if (bytes.length <= PACKET_BYTES) continue;
    const level = bytes.length >= LARGE_BYTES && /\.(css|m?js)$/.test(entry.name) ? 9 : 5;
    writeFileSync(`${file}.br`, brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: level } }));
    writeFileSync(`${file}.gz`, gzipSync(bytes, { level }));
  }
}

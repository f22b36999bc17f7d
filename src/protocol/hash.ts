import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils';

/** Gives the first hex digits of the SHA-256 of a text. */
export function hashText(text: string, digits = 64): string {
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, digits);
}

/** Hashes a text that comes in pieces. */
export function startHash(): { add(text: string): void; end(digits: number): string } {
  const hash = sha256.create();
  return {
    add: (text) => void hash.update(utf8ToBytes(text)),
    end: (digits) => bytesToHex(hash.digest()).slice(0, digits),
  };
}

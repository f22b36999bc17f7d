import { hashText } from './hash.ts';

/** A source of random hex digits. */
export type RandomHex = (digits: number) => string;

/** Draws from the platform's secure generator. */
export const secureHex: RandomHex = (digits) =>
  Array.from(crypto.getRandomValues(new Uint8Array(digits)), (byte) => (byte & 15).toString(16)).join('');

/** Makes a source that repeats itself for the same seed, so that recorded pages are reproducible. */
export function seededHex(seed: string): RandomHex {
  let draws = 0;
  return (digits) => hashText(`${seed}:${draws++}`, digits);
}

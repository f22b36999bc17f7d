import { closestNames } from '../../../protocol/suggest.ts';

const lastSegment = (path: string): string => path.split('/').findLast(Boolean) ?? '';

/** Turns the end of an address into words to search for. */
export function lastWords(path: string): string {
  return lastSegment(path)
    .replace(/\.html$/, '')
    .replace(/%\w\w|\W/g, ' ')
    .trim();
}

const NUMERALS = ['i', 'ii', 'iii', 'iv'];
const PART = /\/(?:part[-_]?|(?<=spec\/))(i{1,3}|iv|[1-4])(?=\/|$).*/;

/** Finds the addresses that a wrong one most likely meant: in another folder, cut short, or misspelt. */
export function guessAddresses(path: string, addresses: string[]): string[] {
  const written = path
    .toLowerCase()
    .replace(/(\/index)?\.(html|md)$|\/$/, '')
    .replace(PART, (_, part: string) => `/part-${NUMERALS.indexOf(part) + 1 || part}`)
    .replace(/^\/(spec\/)?requirements\/(?=.)/, '/r/')
    .replace(/^\/r$/, '/requirements')
    .replace(/\/(changelog|releases|roadmap)$/, '/versions');
  const found =
    addresses.find((address) => lastSegment(address) === lastSegment(written).replace(/^r-/, '')) ??
    addresses.find((address) => address.startsWith(written));
  return found ? [found] : closestNames(`${written}/`, addresses);
}

import { closestName } from '../../../protocol/suggest.ts';

const lastSegment = (path: string): string => path.split('/').findLast(Boolean) ?? '';

/** Turns the end of an address into words to search for. */
export function lastWords(path: string): string {
  return lastSegment(path)
    .replace(/\.html$/, '')
    .replace(/%\w\w|\W/g, ' ')
    .trim();
}

/** Finds the address that a wrong one most likely meant: one in another folder, one cut short, or one misspelt. */
export function guessAddress(path: string, addresses: string[]): string | undefined {
  const written = path.toLowerCase().replace(/(\/index)?\.html$|\/$/, '');
  return (
    addresses.find((address) => lastSegment(address) === lastSegment(written).replace(/^r-/, '')) ??
    addresses.find((address) => address.startsWith(written)) ??
    closestName(`${written}/`, addresses)
  );
}

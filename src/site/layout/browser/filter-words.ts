import { american, keyOf, spaced, wordsOf } from '../../search/browser/spelling.ts';

const asWords = (text: string): string => american(wordsOf(spaced(text)).join(' '));

/** Tells whether each word of a query occurs in a text, in any case or spelling, and however its parts are joined. */
export function hasEveryWord(text: string, query: string): boolean {
  const written = text.toLowerCase();
  const occurs = (word: string): boolean =>
    written.includes(word.toLowerCase()) ||
    asWords(text).includes(asWords(word) || word) ||
    text.split(/\s+/).some((name) => keyOf(name).includes(keyOf(word) || word));
  return query.split(/\s+/).every(occurs);
}

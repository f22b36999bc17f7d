import { american, keyOf, wordsOf } from '../../search/browser/spelling.ts';

/** Tells whether each word of a query occurs in a text, in any case or spelling, and however its parts are joined. */
export function hasEveryWord(text: string, query: string): boolean {
  const written = text.toLowerCase();
  const occurs = (word: string): boolean =>
    written.includes(word.toLowerCase()) ||
    american(wordsOf(text).join(' ')).includes(american(wordsOf(word).join(' ')) || word) ||
    text.split(/\s+/).some((name) => keyOf(name).includes(keyOf(word) || word));
  return query.split(/\s+/).every(occurs);
}

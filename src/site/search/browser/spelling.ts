/** Where spelling differs: the place in a word, its American form and its British form. */
const SPELLINGS: readonly (readonly [RegExp, string, string])[] = [
  [/(?<=\w{3})ou?r(?=(?:s|ed|ing|al|able)?\b)/g, 'or', 'our'],
  [/(?<=\w{3}[iy])[sz](?=(?:e[dsr]?|ing|ations?)\b)/g, 'z', 's'],
  [/(?<=\b(?:lic|def))en[cs]e/g, 'ense', 'ence'],
  [/\bcatalog(?:ue)?/g, 'catalog', 'catalogue'],
  [/\bart[ei]fact/g, 'artifact', 'artefact'],
];

export const american = (text: string): string => SPELLINGS.reduce((it, [at, form]) => it.replace(at, form), text);
export const british = (text: string): string => SPELLINGS.reduce((it, [at, , form]) => it.replace(at, form), text);

/** Splits a text into lower-case words at its punctuation. A number such as 6.5.2 stays whole. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\d+(?:\.\d+)+|[\p{L}\p{N}]+/gu) ?? [];
}

/** Puts a space between the words of a name such as `traceLevel`. */
export function spaced(text: string): string {
  return text.replace(/(?<=[a-z]{2})(?=[A-Z][a-z])/g, ' ');
}

/** Gives what all the ways to write a name share, such as `test_run`, `test-run`, `testRun` and `testrun`. */
export function keyOf(name: string): string {
  return wordsOf(spaced(name)).map(american).join('');
}

/**
 * Tells whether a word is another with one slip: two letters swapped, or one left out, added or wrong. A short word
 * with a wrong consonant or another first letter is more often a word of its own, as `delay` is beside `relay`.
 */
export function isSlipFor(typed: string, word: string): boolean {
  const at = [...`${typed} `].findIndex((letter, index) => letter !== word[index]);
  const [wrote, meant] = [typed.slice(at), word.slice(at)];
  if (typed.length < 4) return false;
  if (wrote === `${meant[1]}${meant[0]}${meant.slice(2)}`) return true;
  if (typed.length < 5 || (at === 0 && typed.length < 8)) return false;
  if (wrote === meant.slice(1) || wrote.slice(1) === meant) return true;
  return wrote.slice(1) === meant.slice(1) && (typed.length >= 8 || /^[aeiou]{2}$/.test(`${wrote[0]}${meant[0]}`));
}

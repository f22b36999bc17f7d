/** An underscore on its own beside a name is emphasis. */
const WORD_BEFORE = /[^\W_]_?$/;
const WORD_AFTER = /^_?[^\W_]/;

function hasWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const end = at + word.length;
    if (!WORD_BEFORE.test(text.slice(Math.max(0, at - 2), at)) && !WORD_AFTER.test(text.slice(end, end + 2)))
      return true;
  }
  return false;
}

/** Tells whether a text has a name as a whole word, with or without the escapes of Markdown or JSON. */
export function mentions(text: string, name: string): boolean {
  if (name === '') return false;
  return hasWord(text, name) || hasWord(text.replaceAll('\\', ''), name) || hasWord(text.replace(/\\[nt]/g, ' '), name);
}

/** Takes some ids out of a text. A refusal may repeat the id that was asked for, and still look like another. */
export function without(ids: readonly string[], text: string): string {
  return ids.toSorted((a, b) => b.length - a.length).reduce((rest, id) => rest.replaceAll(id, ''), text);
}

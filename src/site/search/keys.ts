/** Reduces an identifier or a query to its words, so that `Promotion drift` and `promotion_drift` meet. */
export function searchKey(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

/** Lists the shorter runs of a name's words: `catalog.changed_since` gives `changed since`, `since` and so on. */
export function partialKeys(name: string): string[] {
  const words = searchKey(name).split(' ');
  const runs = words.flatMap((_, start) => words.slice(start).map((_, more) => words.slice(start, start + more + 1)));
  return runs.filter((run) => run.length < words.length).map((run) => run.join(' '));
}

const FILLER = /^(an?|are|be|can|do|does|for|happens|how|i|in|is|it|my|of|on|the|to|what|when|where|which|who|why)$/i;

/** Drops the words that only make a query a question. A quoted phrase stays whole. */
export function meaningfulWords(query: string): string[] {
  const words = query.trim().split(/\s+/);
  const kept = words.filter((word) => !FILLER.test(word));
  return kept.length === 0 || query.includes('"') ? words : kept;
}

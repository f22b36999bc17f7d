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

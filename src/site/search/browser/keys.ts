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

/** What a reader may write, and what the site calls it. */
const OWN_WORDS: readonly (readonly [RegExp, string])[] = [
  [/^\S*(?:\/r\/|#r-)([a-z\d-]+)\/?$/, '$1'],
  [/^part 1\b/i, 'Part I'],
  [/^part 2\b/i, 'Part II'],
  [/^part 3\b/i, 'Part III'],
  [/^part 4\b/i, 'Part IV'],
  [/\bdry[ -]run\b/i, 'test run'],
  [/\blicense\b/i, 'licence'],
];

/** Puts a query into the site's own words. The link to a requirement becomes its id. */
export function inOwnWords(query: string): string {
  return OWN_WORDS.reduce((text, [written, own]) => text.replace(written, own), query.trim());
}

/** Gives the key of the member at the end of a path, such as `plan.max_risk_hints`. Any other query has none. */
export function memberKey(query: string): string | undefined {
  const member = /^[a-z_][\w.[\]]*\.([a-z_]\w*)$/i.exec(query)?.[1];
  return member && searchKey(member);
}

/** Tells whether each word of a query occurs in a text, whatever the case. */
export function hasEveryWord(text: string, query: string): boolean {
  const searched = text.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => searched.includes(word));
}

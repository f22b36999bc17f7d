/** Counts the insertions, deletions, replacements and swaps that turn one name into another. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = (above[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = swapped ? (older[j - 2] ?? 0) + 1 : Infinity;
      row.push(Math.min(replace, swap, (above[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1));
    }
    [older, above] = [above, row];
  }
  return above[b.length] ?? 0;
}

const LONGEST_NAME = 80;

/** Finds the name that a misspelt one most likely meant, if any is near enough. */
export function closestName(written: string, names: Iterable<string>): string | undefined {
  if (written.length > LONGEST_NAME) return undefined;
  const typed = written.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const name of names) {
    // A name that was only cut short is nearer than any but a slip of one character.
    const isCutShort = typed.length * 2 > name.length && name.toLowerCase().startsWith(typed);
    if (!isCutShort && Math.abs(name.length - typed.length) >= bestDistance) continue;
    const distance = Math.min(editDistance(typed, name.toLowerCase()), isCutShort ? 1.5 : Infinity);
    if (distance < bestDistance) [best, bestDistance] = [name, distance];
  }
  return best;
}

/** Quotes a caller's text for a message, cut short if it is long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME)}…` : text);
}

/** Lists choices for a message: `"a", "b", "c"`. */
export function quoteAll(names: Iterable<string>): string {
  return Array.from(names, quote).join(', ');
}

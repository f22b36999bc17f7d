import { isArray } from '../../../protocol/json.ts';
import { closestName, quote } from '../../../protocol/suggest.ts';

const MOST_LISTED = 20;

/** Words a close match. Editors make a quick fix from exactly this form. */
export function didYouMean(replacement: string): string {
  return `Did you mean ${JSON.stringify(replacement)}?`;
}

/** Finds the name that a misspelt one meant, among a few of our own. */
export function nearest(written: unknown, names: readonly string[]): string | undefined {
  return typeof written === 'string' ? closestName(written, names) : undefined;
}

/** Offers the close match to a misspelt name, if there is one. */
export function suggest(written: unknown, names: readonly string[]): string | undefined {
  const meant = nearest(written, names);
  return meant === undefined ? undefined : didYouMean(meant);
}

/** Lists names for a message: `"a", "b"`, or `none`. */
export function list(names: readonly string[]): string {
  const more = names.length > MOST_LISTED ? ', …' : '';
  return names.length === 0 ? 'none' : names.slice(0, MOST_LISTED).map(quote).join(', ') + more;
}

/** Names the JSON type of a value, with its article. */
export function typeName(value: unknown): string {
  if (value === undefined) return 'missing';
  if (value === null) return 'null';
  if (isArray(value)) return 'an array';
  if (typeof value === 'number' && !Number.isFinite(value)) return 'a number too large to use';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

/** Writes JSON on one line, spaced as a person would. */
export function inline(value: unknown): string {
  if (isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${inline(member)}`);
  return `{${members.join(', ')}}`;
}

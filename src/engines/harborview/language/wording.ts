import { isArray } from '../../../protocol/json.ts';
import { quote } from '../../../protocol/suggest.ts';

export { inline } from '../../../text/format.ts';

const MOST_LISTED = 20;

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

import { hasEveryWord } from '../../layout/browser/filter-words.ts';

/** The value of `capability` that selects the vectors which apply to every Language. */
export const NO_CAPABILITY = 'none';

/** One vector as the catalog page holds it. */
export interface VectorRow {
  readonly polarity: string;
  readonly target: string;
  readonly requires: readonly string[];
  readonly text: string;
}

/** A vector that requires a sub-feature requires its parent too. */
function needs({ requires }: VectorRow, capability: string): boolean {
  if (capability === NO_CAPABILITY) return requires.length === 0;
  return requires.some((feature) => feature === capability || feature.startsWith(`${capability}.`));
}

/** Tells whether a vector passes every field that is set. */
export function matches(row: VectorRow, filter: URLSearchParams): boolean {
  const { q = '', polarity, target, capability } = Object.fromEntries(filter);
  return (
    (!polarity || row.polarity === polarity) &&
    (!target || row.target === target) &&
    (!capability || needs(row, capability)) &&
    hasEveryWord(row.text, q)
  );
}

import { canonicalJson, isArray, isObject } from '../../../protocol/json.ts';
import { appendPointer } from '../../../protocol/pointer.ts';

/** One place where two values differ, as a JSON Pointer into each. An item that only one array has is in one alone. */
export type Difference = readonly [left: string | undefined, right: string | undefined];

const isEqual = (a: unknown, b: unknown): boolean =>
  a === b || (a !== undefined && b !== undefined && canonicalJson(a) === canonicalJson(b));

const sorted = (items: readonly unknown[]): string[] => items.map((item) => canonicalJson(item)).sort();

/** Lists the smallest parts in which two JSON values differ. */
export function differences(left: unknown, right: unknown, [leftAt, rightAt] = ['', '']): Difference[] {
  if (isEqual(left, right)) return [];
  if (isObject(left) && isObject(right)) {
    const keys = [...new Set([...Object.keys(left), ...Object.keys(right)])];
    return keys.flatMap((key) =>
      differences(left[key], right[key], [appendPointer(leftAt, key), appendPointer(rightAt, key)]),
    );
  }
  if (!isArray(left) || !isArray(right)) return [[leftAt, rightAt]];
  if (left.length === right.length) {
    const isReordered = isEqual(sorted(left), sorted(right));
    if (isReordered) return [[leftAt, rightAt]];
    return left.flatMap((item, index) =>
      differences(item, right[index], [appendPointer(leftAt, index), appendPointer(rightAt, index)]),
    );
  }
  // An item that was put in or taken out must not make all that follow it look changed.
  const unmatched = (items: unknown[], others: unknown[], at: string): string[] => {
    const spare = others.map((other) => canonicalJson(other));
    return items.flatMap((item, index) => {
      const match = spare.indexOf(canonicalJson(item));
      if (match >= 0) spare.splice(match, 1);
      return match >= 0 ? [] : [appendPointer(at, index)];
    });
  };
  return [
    ...unmatched(left, right, leftAt).map((at): Difference => [at, undefined]),
    ...unmatched(right, left, rightAt).map((at): Difference => [undefined, at]),
  ];
}

import { canonicalJson } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';

export const PRESENT = '$present';
export const ABSENT = '$absent';

const LONGEST_QUOTE = 400;

/** Says, for each expectation that a response does not meet, where, what was expected and what came. */
export function unmetExpectations(response: unknown, expectations: Readonly<Record<string, unknown>>): string[] {
  return Object.entries(expectations).flatMap(([pointer, expected]) => {
    const actual = valueAt(response, pointer);
    return meets(actual, expected) ? [] : [`${pointer}: expected ${quoteExpected(expected)}, got ${quote(actual)}`];
  });
}

/** Writes a value for an error message. */
export function quote(value: unknown): string {
  if (value === undefined) return 'nothing';
  const text = JSON.stringify(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

function meets(actual: unknown, expected: unknown): boolean {
  if (actual === undefined) return expected === ABSENT;
  return expected === PRESENT || canonicalJson(actual) === canonicalJson(expected);
}

function quoteExpected(expected: unknown): string {
  return expected === PRESENT ? 'a value' : quote(expected === ABSENT ? undefined : expected);
}

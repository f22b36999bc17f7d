// JSON numbers have any length, and JavaScript's do not. What a request carries is exact or refused. What an answer
// carries cannot be refused, since its Run has happened, so there the digits are kept.
import { isArray, isObject } from './json.ts';
import { appendPointer } from './pointer.ts';

export const SEND_A_STRING = 'Send it as a string, in quotes.';

/** From here up, JavaScript writes a number with an exponent. */
const EXPONENT_FROM = 1e21;
/** A measure such as 6.022e23 has few digits. A long id that has been rounded has 15 to 17. */
const MOST_DIGITS_OF_A_MEASURE = 12;
const MOST_DIGITS_OF_A_DOUBLE = 17;

/** Only a text with 16 digits in a row, or an exponent of two digits, can hold a number that needs a closer look. */
const SUSPECT = /[\d.]{16}|(?:^|[\s:,[])-?[\d.]+[eE][-+]?\d\d/;

const digitsOf = (literal: string): string => literal.replace(/[-.]|e.*/gi, '').replace(/^0+|(?<!0)0+$/g, '');

/** Tells whether a number is surely the one that its sender wrote, from its value alone. */
function isSure(value: number): boolean {
  const size = Math.abs(value);
  if (size <= Number.MAX_SAFE_INTEGER) return true;
  return Number.isFinite(size) && size >= EXPONENT_FROM && digitsOf(String(size)).length <= MOST_DIGITS_OF_A_MEASURE;
}

/** Tells whether a number is read as it is written. Other languages write a double with up to 17 digits. */
function survives(literal: string): boolean {
  if (!SUSPECT.test(literal)) return true;
  const [value, digits] = [Number(literal), digitsOf(literal)];
  const size = Math.abs(value);
  if (!Number.isFinite(size) || digits.length > MOST_DIGITS_OF_A_DOUBLE) return false;
  if (size > Number.MAX_SAFE_INTEGER && !/[.e]/i.test(literal)) return false;
  return digits === digitsOf(String(size)) || digits === digitsOf(size.toPrecision(digits.length || 1));
}

/** Tells whether a request may carry the number that is written so. */
export function isExactLiteral(literal: string): boolean {
  return survives(literal) && isSure(Number(literal));
}

/** Rewrites each number of a JSON text that reading would change. */
function replaceLost(json: string, replace: (literal: string) => string): string {
  if (!SUSPECT.test(json)) return json;
  // A pattern for a whole string would run out of stack on one of megabytes.
  let isInString = false;
  return json.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') isInString = !isInString;
    return isInString || token === '"' || survives(token) ? token : replace(token);
  });
}

/** Parses the JSON of a request. A number that this would change becomes `Infinity`, for `numberFault` to find. */
export function parseRequest(json: string): unknown {
  const value: unknown = JSON.parse(json);
  const marked = replaceLost(json, () => '1e999');
  return marked === json ? value : JSON.parse(marked);
}

/** Finds the pointer to a number of some kind. It uses no recursion, since the value may nest to any depth. */
function findNumber(root: unknown, isWanted: (value: number) => boolean): string | undefined {
  interface Visit {
    readonly value: unknown;
    readonly key: string | number;
    readonly parent?: Visit;
  }
  const seen = new Set<unknown>();
  const pending: Visit[] = [{ value: root, key: '' }];
  for (let visit = pending.pop(); visit; visit = pending.pop()) {
    const { value } = visit;
    if (typeof value === 'bigint' || typeof value === 'number') {
      const keys = [];
      for (let at = visit; at.parent; at = at.parent) keys.push(at.key);
      return keys.reduceRight<string>((pointer, key) => appendPointer(pointer, key), '');
    }
    if (seen.has(value)) continue;
    seen.add(value);
    for (const [key, member] of isArray(value) ? value.entries() : Object.entries(isObject(value) ? value : {})) {
      const isFound = typeof member === 'bigint' || (typeof member === 'number' && isWanted(member));
      if (isFound || typeof member === 'object') pending.push({ value: member, key, parent: visit });
    }
  }
  return undefined;
}

function faultAt(pointer: string | undefined): string | undefined {
  const fault = 'is too large or has too many digits to be carried exactly';
  return pointer && `The number at ${pointer.slice(0, 200)} ${fault}. ${SEND_A_STRING}`;
}

/** Says which number among some arguments may not be the one that was written, if any. */
export function numberFault(args: object): string | undefined {
  return faultAt(findNumber(args, (value) => !isSure(value)));
}

/** Says which number among some arguments is known to have changed, or cannot be written as JSON, if any. */
export function lostNumberFault(args: unknown): string | undefined {
  return isObject(args) ? faultAt(findNumber(args, (value) => !Number.isFinite(value))) : undefined;
}

/** Does the same for the JSON of a whole message. */
export function lostLiteralFault(json: string): string | undefined {
  return replaceLost(json, () => '') === json ? undefined : lostNumberFault(parseRequest(json));
}

/** The members of parsed objects and arrays that were written as numbers, and whose digits a double would lose. */
const literals = new WeakMap<object, Map<string, string>>();
/** The answers that have such a number anywhere, so that no other need be walked. */
const withLiterals = new WeakSet<object>();
/** Most processes never meet such a number, and can write JSON at full speed. */
let hasMetOne = false;

/** Parses the JSON of an answer as `JSON.parse` does, and notes the digits of each number that this changes. */
export function parseAnswer(json: string): unknown {
  const root: unknown = JSON.parse(json);
  const quoted = replaceLost(json, (literal) => `"${literal}"`);
  const pending: [unknown, unknown][] = quoted === json ? [] : [[root, JSON.parse(quoted)]];
  for (const [value, twin] of pending) {
    if (typeof value !== 'object' || value === null) continue;
    for (const [key, member] of Object.entries(value)) {
      const other: unknown = Reflect.get(Object(twin), key);
      if (typeof member === 'object') pending.push([member, other]);
      if (typeof member !== 'number' || typeof other !== 'string') continue;
      literals.set(value, (literals.get(value) ?? new Map<string, string>()).set(key, other));
    }
  }
  hasMetOne ||= quoted !== json;
  if (quoted !== json && typeof root === 'object' && root !== null) withLiterals.add(root);
  return root;
}

/** Puts a string of its digits in the place of each such number of an answer, so that no caller reads a rounded one. */
export function restoreDigits<Answer extends object>(answer: Answer): Answer {
  const pending: object[] = withLiterals.has(answer) ? [answer] : [];
  for (const value of pending) {
    for (const [key, literal] of literals.get(value) ?? []) Reflect.set(value, key, literal);
    for (const member of Object.values(value)) if (typeof member === 'object' && member !== null) pending.push(member);
  }
  return answer;
}

/** Gives a member as it was written, if it is such a number. */
export function literalOf(holder: object, key: string): string | undefined {
  return literals.get(holder)?.get(key);
}

/** Has a shallow copy keep what is noted of its original. */
export function keepLiterals<Copy extends object>(original: object, copy: Copy): Copy {
  const noted = literals.get(original);
  if (noted) literals.set(copy, noted);
  return copy;
}

/** Writes JSON in which each such number stands as it was sent. */
export function writeAsSent(value: unknown): string {
  if (!hasMetOne) return JSON.stringify(value);
  const mark = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const marked = JSON.stringify(value, function (this: object, key, member: unknown) {
    const literal = literalOf(this, key);
    return literal === undefined ? member : `${mark}${literal}`;
  });
  return marked.replace(new RegExp(`"${mark}([^"]+)"`, 'g'), '$1');
}

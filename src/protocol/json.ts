/** A JSON object whose members have not been looked at yet. */
export type JsonObject = Record<string, unknown>;

/** Tells a JSON object from an array, null and the scalars. */
export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Tells an object that a copy keeps whole from an instance of a class, a Map or a promise, in any realm. */
export function isPlainObject(value: unknown): value is JsonObject {
  return isObject(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;
}

/** Tells an array without letting `any` in, as `Array.isArray` would. */
export function isArray(value: unknown): value is unknown[] {
  return Array.isArray(value);
}

/** Tells whether a value belongs to a closed set. */
export function isOneOf<Member>(set: readonly Member[], value: unknown): value is Member {
  return set.some((member) => member === value);
}

/** Reads a text that may not be JSON, and gives `undefined` if it is not. */
export function parseJson(text: string, parse: (text: string) => unknown = JSON.parse): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

const encoder = new TextEncoder();
const NOT_ASCII = /[^\0-\x7f]/;

/** Counts the bytes of a text in UTF-8. */
export function utf8Size(text: string): number {
  return NOT_ASCII.test(text) ? encoder.encode(text).length : text.length;
}

/** Counts the bytes of a value as compact JSON. */
export function jsonSize(value: unknown): number {
  return value === undefined ? 0 : utf8Size(JSON.stringify(value));
}

/** Writes an engine's value as JSON: a BigInt as a string of digits, `undefined` as null. A cycle throws. */
export function writeJson(value: unknown): string {
  try {
    return JSON.stringify(value) ?? 'null';
  } catch {
    // A replacer makes writing several times slower, so only a value that needs one gets it.
    return JSON.stringify(value, (_key, member: unknown) => (typeof member === 'bigint' ? String(member) : member));
  }
}

/** Tells whether arrays and objects nest more than `limit` deep, without ever going deeper than that. */
export function nestsDeeperThan(value: unknown, limit: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (limit === 0) return true;
  for (const member of isArray(value) ? value : Object.values(value)) {
    if (nestsDeeperThan(member, limit - 1)) return true;
  }
  return false;
}

/** Writes JSON with sorted keys, so that equal values give equal text. What lies below `depth` is left out. */
export function canonicalJson(value: unknown, depth = 256): string {
  if (depth === 0) return '…';
  if (isArray(value)) return `[${value.map((item) => canonicalJson(item, depth - 1)).join()}]`;
  if (!isObject(value)) return writeJson(value);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const members = keys.sort().map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key], depth - 1)}`);
  return `{${members.join()}}`;
}

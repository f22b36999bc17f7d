import { isArray, isObject } from './json.ts';

/** Extends an RFC 6901 pointer by one member name or index. */
export function appendPointer(pointer: string, key: string | number): string {
  const plain = typeof key === 'number' || !/[~/]/.test(key);
  return `${pointer}/${plain ? key : key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

/** Splits an RFC 6901 pointer into its member names and indexes. */
export function splitPointer(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Follows an RFC 6901 pointer into a value of any shape. */
export function valueAt(root: unknown, pointer: string): unknown {
  return splitPointer(pointer).reduce<unknown>((value, key) => {
    if (isArray(value)) return value[Number(key)];
    return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }, root);
}

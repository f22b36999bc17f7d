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

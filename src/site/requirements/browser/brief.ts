import { isArray, isObject } from '../../../protocol/json.ts';

const WIDTH = 100;
/** To cut a value that is only a little too long would hide much, and save little. */
const SLACK = 1.7;
const LONGEST_STRING = 80;
/** The members that say which thing an object is, the most telling first. */
const NAMING = ['id', 'name', 'status', 'code', 'kind', 'valid', 'outcome', 'error', 'steps'];

export function membersOf(value: unknown): [string, unknown][] {
  return isArray(value) || isObject(value) ? Object.entries(value).filter(([, member]) => member !== undefined) : [];
}

export const rankOf = (key: string): number => (NAMING.includes(key) ? NAMING.indexOf(key) : NAMING.length);
export const labelOf = (parent: unknown, key: string): string => (isArray(parent) ? '' : `${JSON.stringify(key)}: `);
export const bracketsOf = (value: unknown): string => (isArray(value) ? '[]' : '{}');

/** Takes a stretch of a text that holds an offset, with an ellipsis for each end that is cut. */
export function clip(text: string, room: number, offset = 0): string {
  const start = text.length > room ? Math.max(0, offset - Math.floor(room / 3)) : 0;
  return `${start > 0 ? '…' : ''}${text.slice(start, start + room)}${start + room < text.length ? '…' : ''}`;
}

/** Writes the whole of a value on one line. */
export function oneLine(value: unknown): string {
  if (!isArray(value) && !isObject(value)) return JSON.stringify(value);
  const [open, close] = bracketsOf(value);
  const members = membersOf(value).map(([key, member]) => labelOf(value, key) + oneLine(member));
  return `${open}${members.join(', ')}${close}`;
}

/** Writes a value on one line. If it is too long for that, as many of its most telling members stay as fit. */
export function brief(value: unknown, room = WIDTH, levels = 4): string {
  if (typeof value === 'string') return JSON.stringify(clip(value, LONGEST_STRING));
  const members = membersOf(value).toSorted(([a], [b]) => rankOf(a) - rankOf(b));
  if (members.length === 0 || oneLine(value).length <= room * SLACK) return oneLine(value);
  const [open, close] = bracketsOf(value);
  if (levels === 0) return `${open}…${close}`;
  const written: string[] = [];
  for (const [key, member] of members) {
    const label = labelOf(value, key);
    const left = room - written.join(', ').length - label.length;
    if (written.length > 0 && oneLine(member).length > left) break;
    written.push(label + brief(member, left, levels - 1));
  }
  return `${open}${written.join(', ')}${written.length < members.length ? ', …' : ''}${close}`;
}

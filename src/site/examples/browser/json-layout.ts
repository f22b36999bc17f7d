import { isArray, isObject } from '../../../protocol/json.ts';
import { appendPointer } from '../../../protocol/pointer.ts';
import { formatValue } from '../../../text/format.ts';

/** One line of laid-out JSON and, if it opens a value, the lines inside and the line that closes it. */
export interface Line {
  readonly pointer: string;
  /** The member name, unless the value is the root or an item of an array. */
  readonly name?: string;
  readonly depth: number;
  readonly text: string;
  /** Whether this is one line of a string that is shown with its line breaks. */
  readonly prose?: boolean;
  readonly inner: readonly Line[];
  readonly close?: string;
}

export interface LineOptions {
  /** A value that fits in this many characters stays on one line. */
  readonly width?: number;
  /** Whether a string of several lines is shown as those lines, which is easier to read but is not JSON. */
  readonly prose?: boolean;
}

export const DEFAULT_WIDTH = 88;

/** Writes a value as compact, indented JSON text. */
export function compactJson(value: unknown, width = DEFAULT_WIDTH): string {
  return formatValue(value, { width, listWidth: width * 2, compact: true });
}

/** Tells for each line of that text which value it holds. */
export function layOut(root: unknown, { width, prose = false }: LineOptions = {}): Line {
  const lines = compactJson(root, width).split('\n').values();
  const nextLine = (): string => lines.next().value?.trimStart() ?? '';

  function read(value: unknown, pointer: string, depth: number, name?: string): Line {
    const line = { pointer, name, depth, text: nextLine(), inner: [] };
    if (prose && typeof value === 'string' && value.trim().includes('\n')) {
      const inner = value.split('\n').map((text) => ({ pointer, depth: depth + 1, text, prose, inner: [] }));
      const label = name === undefined ? '' : `${JSON.stringify(name)}: `;
      return { ...line, text: `${label}"`, inner, close: line.text.endsWith(',') ? '",' : '"' };
    }
    if (!/[{[]$/.test(line.text)) return line;
    const members = isObject(value) ? Object.entries(value).filter(([, member]) => member !== undefined) : [];
    const inner = isArray(value)
      ? value.map((item, index) => read(item, appendPointer(pointer, index), depth + 1))
      : members.map(([key, member]) => read(member, appendPointer(pointer, key), depth + 1, key));
    return { ...line, inner, close: nextLine() };
  }
  return read(root, '', 0);
}

/** Lists a line and all that it holds as indented text. */
export function textOf({ depth, text, inner, close }: Line): string[] {
  const indent = '  '.repeat(depth);
  return [indent + text, ...inner.flatMap(textOf), ...(close === undefined ? [] : [indent + close])];
}

import { isArray, isObject } from '../../../protocol/json.ts';
import { appendPointer } from '../../../protocol/pointer.ts';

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

export interface LayoutOptions {
  /** A value that fits in this many characters stays on one line. */
  readonly width?: number;
  /** Whether a string of several lines is shown as those lines, which is easier to read but is not JSON. */
  readonly prose?: boolean;
}

export const DEFAULT_WIDTH = 88;

/** Lays out a JSON value compactly. */
export function layOut(root: unknown, { width = DEFAULT_WIDTH, prose = false }: LayoutOptions = {}): Line {
  function place(value: unknown, pointer: string, depth: number, comma: string, name?: string): Line {
    const label = name === undefined ? '' : `${JSON.stringify(name)}: `;
    const start = { pointer, name, depth };
    if (prose && typeof value === 'string' && value.trim().includes('\n')) {
      const inner = value.split('\n').map((text) => ({ pointer, depth: depth + 1, text, prose, inner: [] }));
      return { ...start, text: `${label}"`, inner, close: `"${comma}` };
    }
    const members = membersOf(value);
    const flat = label + oneLine(value) + comma;
    const isList = isArray(value) && value.every((item) => typeof item !== 'object');
    if (members.length === 0 || depth * 2 + flat.length <= (isList ? width * 2 : width)) {
      return { ...start, text: flat, inner: [] };
    }
    const inner = members.map(([key, member], index) => {
      const separator = index < members.length - 1 ? ',' : '';
      return place(member, appendPointer(pointer, key), depth + 1, separator, isArray(value) ? undefined : key);
    });
    const [open, close] = isArray(value) ? ['[', ']'] : ['{', '}'];
    return { ...start, text: label + open, inner, close: close + comma };
  }
  return place(root, '', 0, '');
}

/** Writes a value as compact, indented JSON text. */
export function compactJson(value: unknown, width = DEFAULT_WIDTH): string {
  return textOf(layOut(value, { width })).join('\n');
}

/** Lists a line and all that it holds as indented text. */
export function textOf({ depth, text, inner, close }: Line): string[] {
  const indent = '  '.repeat(depth);
  return [indent + text, ...inner.flatMap(textOf), ...(close === undefined ? [] : [indent + close])];
}

function membersOf(value: unknown): [string, unknown][] {
  if (!isArray(value) && !isObject(value)) return [];
  return Object.entries(value).filter(([, member]) => member !== undefined);
}

function oneLine(value: unknown): string {
  if (isArray(value)) return `[${value.map(oneLine).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const members = membersOf(value).map(([key, member]) => `${JSON.stringify(key)}: ${oneLine(member)}`);
  return `{${members.join(', ')}}`;
}

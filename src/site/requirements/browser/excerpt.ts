import { isArray, isObject } from '../../../protocol/json.ts';
import { appendPointer, splitPointer } from '../../../protocol/pointer.ts';

/** One line of a value that has been cut down. */
export interface ExcerptRow {
  readonly depth: number;
  readonly text: string;
  /** `cut` stands for what was left out, and `missing` for a member or an item that the other value has. */
  readonly kind: 'json' | 'cut' | 'missing';
  readonly emphasis?: 'differs' | 'cited';
}

/** What matters in a value, as JSON Pointers. */
export interface Focus {
  /** The places that have to be seen. */
  readonly shown: readonly string[];
  /** The places that differ from the other value. They are marked wherever they are in view. */
  readonly differing: readonly string[];
  /** The places that the checker points at. */
  readonly cited: readonly string[];
  /** For an array: an item that only the other value has there. */
  readonly lacking?: ReadonlyMap<string, unknown>;
  /** For a long string: where in it to look. */
  readonly offsets?: ReadonlyMap<string, number>;
}

const WIDTH = 50;
const STRING = { aside: 44, shown: 150, lead: 50 };
/** How many members to give beside a place that is shown, and how many of that place itself. */
const MEMBERS = { beside: 3, within: 5 };
/** The members that say which thing an object is, the most telling first. */
const NAMING = ['id', 'name', 'status', 'code', 'kind', 'valid', 'outcome', 'error', 'steps'];

/** Tells whether a place is another one, or lies inside it. */
export const isWithin = (pointer: string, outer: string): boolean => `${pointer}/`.startsWith(`${outer}/`);

function membersOf(value: unknown): [string, unknown][] {
  return isArray(value) || isObject(value) ? Object.entries(value).filter(([, member]) => member !== undefined) : [];
}

const rankOf = (key: string): number => (NAMING.includes(key) ? NAMING.indexOf(key) : NAMING.length);
const labelOf = (parent: unknown, key: string): string => (isArray(parent) ? '' : `${JSON.stringify(key)}: `);
const bracketsOf = (value: unknown): string => (isArray(value) ? '[]' : '{}');

function clip(text: string, room: number, offset = 0): string {
  const start = text.length > room ? Math.max(0, offset - STRING.lead) : 0;
  return JSON.stringify(
    `${start > 0 ? '…' : ''}${text.slice(start, start + room)}${start + room < text.length ? '…' : ''}`,
  );
}

function oneLine(value: unknown): string {
  if (!isArray(value) && !isObject(value)) return JSON.stringify(value);
  const [open, close] = bracketsOf(value);
  const members = membersOf(value).map(([key, member]) => labelOf(value, key) + oneLine(member));
  return `${open}${members.join(', ')}${close}`;
}

/** Writes a value on one line. If it is too long for that, only its most telling member stays. */
export function brief(value: unknown, levels = 3): string {
  if (typeof value === 'string') return clip(value, STRING.aside);
  const [first, ...rest] = membersOf(value).toSorted(([a], [b]) => rankOf(a) - rankOf(b));
  if (!first || oneLine(value).length <= WIDTH) return oneLine(value);
  const [open, close] = bracketsOf(value);
  if (levels === 0) return `${open}…${close}`;
  return `${open}${labelOf(value, first[0])}${brief(first[1], levels - 1)}${rest.length > 0 ? ', …' : ''}${close}`;
}

/** Lays out a JSON value with the places that matter, a little around them, and an ellipsis for the rest. */
export function excerpt(root: unknown, { shown, differing, cited, lacking, offsets }: Focus): ExcerptRow[] {
  function emphasisOf(pointer: string, isWhole: boolean): ExcerptRow['emphasis'] {
    if (differing.some((it) => isWithin(pointer, it) || (isWhole && isWithin(it, pointer)))) return 'differs';
    return pointer !== '' && cited.includes(pointer) ? 'cited' : undefined;
  }

  /** Picks the members to give besides those that lead to a place that is shown. */
  function keysBeside(value: unknown, pointer: string, leading: ReadonlySet<string>): string[] {
    const others = membersOf(value)
      .map(([key]) => key)
      .filter((key) => !leading.has(key))
      .toSorted((a, b) => rankOf(a) - rankOf(b));
    if (leading.size === 0 || shown.includes(pointer)) return others.slice(0, MEMBERS.within);
    const isParent = [...leading].some((key) => shown.includes(appendPointer(pointer, key)));
    if (isArray(value)) return isParent && others.length <= MEMBERS.beside ? others : [];
    return isParent
      ? others.slice(0, MEMBERS.beside)
      : others.filter((key) => key === 'id' || key === 'name').slice(0, 1);
  }

  function rowsOf(value: unknown, pointer: string, label: string, depth: number): ExcerptRow[] {
    const isShown = pointer === '' || shown.includes(pointer);
    const leading = new Set(
      shown.flatMap((it) => (isWithin(it, pointer) ? splitPointer(it.slice(pointer.length)).slice(0, 1) : [])),
    );
    const members = membersOf(value);
    const isOpen =
      leading.size > 0
        ? isArray(value) || isObject(value)
        : isShown && (oneLine(value).length > WIDTH || lacking?.has(pointer));
    if (!isOpen || typeof value === 'string') {
      const text =
        isShown && typeof value === 'string' ? clip(value, STRING.shown, offsets?.get(pointer)) : brief(value);
      return [{ depth, text: label + text, kind: 'json', emphasis: emphasisOf(pointer, true) }];
    }

    const emphasis = emphasisOf(pointer, false);
    const closing = emphasis === 'differs' ? emphasis : undefined;
    const beside = keysBeside(value, pointer, leading);
    const rows: ExcerptRow[] = [];
    for (const [index, [key, member]] of members.entries()) {
      if (leading.has(key) || beside.includes(key)) {
        const own = rowsOf(member, appendPointer(pointer, key), labelOf(value, key), depth + 1);
        const comma = index < members.length - 1 ? ',' : '';
        rows.push(...own.map((row) => (row === own.at(-1) ? { ...row, text: row.text + comma } : row)));
      } else if (rows.at(-1)?.kind !== 'cut')
        rows.push({ depth: depth + 1, text: '…', kind: 'cut', emphasis: closing });
    }
    for (const key of isObject(value) ? [...leading].filter((it) => value[it] === undefined) : []) {
      const emphasis = emphasisOf(appendPointer(pointer, key), true);
      rows.push({ depth: depth + 1, text: `no ${JSON.stringify(key)}`, kind: 'missing', emphasis });
    }
    if (lacking?.has(pointer))
      rows.push({ depth: depth + 1, text: `no ${brief(lacking.get(pointer))}`, kind: 'missing', emphasis: 'differs' });
    const [open = '', close = ''] = bracketsOf(value);
    return [
      { depth, text: label + open, kind: 'json', emphasis },
      ...rows,
      { depth, text: close, kind: 'json', emphasis: closing },
    ];
  }
  return rowsOf(root, '', '', 0);
}

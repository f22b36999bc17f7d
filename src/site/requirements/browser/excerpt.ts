import { isArray, isObject } from '../../../protocol/json.ts';
import { appendPointer, splitPointer } from '../../../protocol/pointer.ts';
import { count } from '../../../protocol/wording.ts';
import { bracketsOf, brief, clip, labelOf, membersOf, oneLine, rankOf } from './brief.ts';

/** One line of a value that has been cut down. */
export interface ExcerptRow {
  readonly depth: number;
  readonly text: string;
  /** `cut` stands for what was left out, and `missing` for a member or an item that the other value has. */
  readonly kind: 'json' | 'prose' | 'cut' | 'missing';
  readonly emphasis?: 'differs' | 'cited';
  /** What the row unfolds to, if it leaves anything out. */
  readonly whole?: string;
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

/** A value that matters is laid out over several lines if it is longer than this. */
const WIDTH = 50;
const ROOM = { string: 200, paragraph: 480, otherLine: 46 };
const MOST_LINES_OF_TEXT = 18;
/** How many members to give beside a place that is shown, and how many of that place itself. */
const MEMBERS = { beside: 3, within: 6 };
/** Indentation would multiply the size of a program that is nested thousands deep. */
const LONGEST_INDENTED = 8000;

/** Tells whether a place is another one, or lies inside it. */
export const isWithin = (pointer: string, outer: string): boolean => `${pointer}/`.startsWith(`${outer}/`);

function inFull(value: unknown): string {
  if (typeof value === 'string' && value.includes('\n')) return value;
  const line = oneLine(value);
  return line.length <= WIDTH || line.length > LONGEST_INDENTED ? line : JSON.stringify(value, null, 2);
}

/** Gives the paragraph, list or table of a text that holds an offset. The line of the offset has the emphasis. */
function passageAt(text: string, offset: number, depth: number, emphasis: ExcerptRow['emphasis']): ExcerptRow[] {
  const gap = text.lastIndexOf('\n\n', offset);
  const start = gap < 0 ? 0 : gap + 2;
  const [block = ''] = text.slice(start).split('\n\n', 1);
  const before = text.slice(start, offset).split('\n');
  const [hit, column] = [before.length - 1, before.at(-1)?.length];
  const first = Math.max(0, hit + 2 - MOST_LINES_OF_TEXT);
  const rows = block.split('\n').map((line, index): ExcerptRow => {
    const shown = index === hit ? clip(line, ROOM.paragraph, column) : clip(line, ROOM.otherLine);
    return { depth, text: shown, kind: 'prose', emphasis: index === hit ? emphasis : undefined };
  });
  return [
    ...rows.slice(first, first + MOST_LINES_OF_TEXT),
    { depth, text: 'the whole text', kind: 'cut', whole: text },
  ];
}

/** Stands for some members of a value, by their names if they have any. */
function cutRow(value: unknown, members: readonly [string, unknown][], depth: number): ExcerptRow {
  const names = members.slice(0, MEMBERS.beside).map(([key]) => key);
  const rest = members.length > names.length ? ` and ${members.length - names.length} more` : '';
  return {
    depth,
    text: isArray(value) ? count(members.length, 'more item') : names.join(', ') + rest,
    kind: 'cut',
    whole: members.map(([key, member]) => labelOf(value, key) + inFull(member)).join(',\n'),
  };
}

/** Lays out a JSON value with the places that matter, a little around them, and the rest folded. */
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
    // `risk` and `risk_hints`, say, are to be read together.
    const isKin = (key: string): boolean => [...leading].some((it) => it.split('_')[0] === key.split('_')[0]);
    return isParent
      ? others.filter((key, index) => index < MEMBERS.beside || isKin(key))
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
      const [emphasis, offset] = [emphasisOf(pointer, true), offsets?.get(pointer)];
      const isText = isShown && typeof value === 'string';
      if (isText && value.length > ROOM.string && value.includes('\n'))
        return [{ depth, text: label, kind: 'json' }, ...passageAt(value, offset ?? 0, depth + 1, emphasis)];
      const text = isText ? JSON.stringify(clip(value, ROOM.string, offset)) : brief(value);
      const whole = text === oneLine(value) ? undefined : inFull(value);
      return [{ depth, text: label + text, kind: 'json', emphasis, whole }];
    }

    const emphasis = emphasisOf(pointer, false);
    const closing = emphasis === 'differs' ? emphasis : undefined;
    const beside = keysBeside(value, pointer, leading);
    const rows: ExcerptRow[] = [];
    const isGiven = ([key]: [string, unknown]): boolean => leading.has(key) || beside.includes(key);
    let skipped: [string, unknown][] = [];
    const closeCut = (): void => {
      if (skipped.length > 0) rows.push({ ...cutRow(value, skipped, depth + 1), emphasis: closing });
      skipped = [];
    };
    for (const [index, entry] of members.entries()) {
      if (!isGiven(entry)) {
        skipped.push(entry);
        continue;
      }
      closeCut();
      const [key, member] = entry;
      const own = rowsOf(member, appendPointer(pointer, key), labelOf(value, key), depth + 1);
      const comma = index < members.length - 1 && own.at(-1)?.kind === 'json' ? ',' : '';
      rows.push(...own.map((row) => (row === own.at(-1) ? { ...row, text: row.text + comma } : row)));
    }
    closeCut();
    for (const key of isObject(value) ? [...leading].filter((it) => value[it] === undefined) : []) {
      const emphasis = emphasisOf(appendPointer(pointer, key), true);
      rows.push({ depth: depth + 1, text: `no ${JSON.stringify(key)}`, kind: 'missing', emphasis });
    }
    if (lacking?.has(pointer))
      rows.push({
        depth: depth + 1,
        text: `no ${members.some(([, it]) => brief(it, 0) === brief(lacking.get(pointer), 0)) ? 'second ' : ''}${brief(lacking.get(pointer), 0)}`,
        kind: 'missing',
        emphasis: 'differs',
      });
    const [open = '', close = ''] = bracketsOf(value);
    return [
      { depth, text: label + open, kind: 'json', emphasis },
      ...rows,
      { depth, text: close, kind: 'json', emphasis: closing },
    ];
  }
  return rowsOf(root, '', '', 0);
}

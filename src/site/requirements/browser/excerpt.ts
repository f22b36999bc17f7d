import { isArray, isObject } from '../../../protocol/json.ts';
import { appendPointer, splitPointer } from '../../../protocol/pointer.ts';

/** One line of a value that has been cut down. */
export interface Row {
  readonly depth: number;
  readonly text: string;
  /** `cut` stands for what was left out, and `missing` for a member that the other value has. */
  readonly kind: 'json' | 'cut' | 'missing';
  readonly isMarked: boolean;
}

/** What matters in a value, as JSON Pointers. */
export interface Focus {
  /** Shown and marked. */
  readonly marked: readonly string[];
  /** Only shown. */
  readonly shown: readonly string[];
  /** For a long string: where in it to look. */
  readonly offsets?: ReadonlyMap<string, number>;
}

const WIDTH = 50;
const STRING = { aside: 36, inFocus: 150, lead: 50 };
/** How many members to show beside those that matter, and how many of a value that matters. */
const MEMBERS = { aside: 4, inFocus: 6, items: 3 };
const DEPTH_IN_FOCUS = 3;
/** The members that say which thing an object is. */
const NAMING = ['id', 'name', 'status', 'code', 'kind'];

const isWithin = (pointer: string, outer: string): boolean => `${pointer}/`.startsWith(`${outer}/`);

function membersOf(value: unknown): [string, unknown][] {
  return isArray(value) || isObject(value) ? Object.entries(value).filter(([, member]) => member !== undefined) : [];
}

function clip(text: string, room: number, offset = 0): string {
  const start = text.length > room ? Math.max(0, offset - STRING.lead) : 0;
  return `${start > 0 ? '…' : ''}${text.slice(start, start + room)}${start + room < text.length ? '…' : ''}`;
}

function oneLine(value: unknown): string {
  if (isArray(value)) return `[${value.map(oneLine).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${membersOf(value)
    .map(([key, member]) => `${JSON.stringify(key)}: ${oneLine(member)}`)
    .join(', ')}}`;
}

/** Lays out a JSON value with all that is in focus, a little around it, and an ellipsis for the rest. */
export function excerpt(root: unknown, { marked, shown, offsets }: Focus): Row[] {
  const focus = [...marked, ...shown];

  function rowsOf(value: unknown, pointer: string, label: string, depth: number, levels: number): Row[] {
    const isMarked = marked.some((outer) => isWithin(pointer, outer));
    const row = (text: string, kind: Row['kind'] = 'json', inset = 0): Row => ({
      depth: depth + inset,
      text,
      kind,
      isMarked,
    });
    const inner = focus.filter((it) => it !== pointer && isWithin(it, pointer));
    const levelsLeft = focus.includes(pointer) ? DEPTH_IN_FOCUS : levels;

    if (typeof value === 'string')
      return [
        row(label + JSON.stringify(clip(value, levelsLeft > 0 ? STRING.inFocus : STRING.aside, offsets?.get(pointer)))),
      ];
    const members = membersOf(value);
    const [open, close] = isArray(value) ? '[]' : '{}';
    if (inner.length === 0 || (!isArray(value) && !isObject(value))) {
      const text = oneLine(value);
      if (members.length === 0 || text.length <= WIDTH) return [row(label + text)];
      if (levelsLeft <= 0) return [row(`${label}${open}…${close}`)];
    }

    const needed = new Set(inner.map((it) => splitPointer(it.slice(pointer.length))[0] ?? ''));
    const others = members.map(([key]) => key).filter((key) => !needed.has(key));
    const room = isArray(value)
      ? levelsLeft > 0 || members.length <= MEMBERS.items
        ? MEMBERS.items
        : 0
      : levelsLeft > 0
        ? MEMBERS.inFocus
        : MEMBERS.aside;
    const beside = others.toSorted((a, b) => Number(NAMING.includes(b)) - Number(NAMING.includes(a))).slice(0, room);

    const rows: Row[] = [];
    for (const [index, [key, member]] of members.entries()) {
      if (needed.has(key) || beside.includes(key)) {
        const own = rowsOf(
          member,
          appendPointer(pointer, key),
          isArray(value) ? '' : `${JSON.stringify(key)}: `,
          depth + 1,
          levelsLeft - 1,
        );
        rows.push(
          ...own.map((it, line) =>
            line === own.length - 1 && index < members.length - 1 ? { ...it, text: `${it.text},` } : it,
          ),
        );
      } else if (rows.at(-1)?.kind !== 'cut') rows.push(row('…', 'cut', 1));
    }
    for (const key of needed) {
      const isMissing = isObject(value) && value[key] === undefined;
      if (isMissing)
        rows.push({
          ...row(`no ${JSON.stringify(key)}`, 'missing', 1),
          isMarked: marked.some((it) => isWithin(it, appendPointer(pointer, key))),
        });
    }
    return [row(label + open), ...rows, row(`${close}`)];
  }
  return rowsOf(root, '', '', 0, 0);
}

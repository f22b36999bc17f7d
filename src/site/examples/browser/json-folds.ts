import { DEFAULT_WIDTH, textOf, type Line } from './json-layout.ts';

export interface FoldOptions {
  /** Pointers to the values that matter. Their lines are marked and never folded. */
  readonly marks?: readonly string[];
  /** About how many lines to show before the rest is folded. */
  readonly budget?: number;
  /** Pointers to values that the reader has seen already, and that are folded first. */
  readonly seen?: readonly string[];
}

/** Which lines are marked, and which are in view before any fold is opened. */
export interface Folding {
  readonly marked: ReadonlySet<Line>;
  readonly shown: ReadonlySet<Line>;
}

const DEFAULT_BUDGET = 20;
/** A marked value of at most this many lines is marked whole; a longer one by its first line. */
const WHOLE_MARK = 6;
/** How many lines of a marked text are in view. */
const OPENING_OF_A_TEXT = 22;
/** Fewer lines than this are not worth a fold. */
export const SHORTEST_FOLD = 4;

/** Counts the rows that some lines take on screen, where long ones wrap. */
export function heightOf(lines: readonly Line[]): number {
  return lines.flatMap(textOf).reduce((rows, text) => rows + rowsOf(text), 0);
}

/** Shows the marked lines, the way to them and their neighbours, then others from the top while the budget lasts. */
export function chooseFolds(root: Line, { marks = [], budget = DEFAULT_BUDGET, seen = [] }: FoldOptions): Folding {
  const marked = new Set<Line>();
  const shown = new Set<Line>();
  let rows = 0;
  const show = (line: Line): void => {
    if (!shown.has(line)) rows += ownRows(line);
    shown.add(line);
  };
  const showShortMembers = (line: Line): void =>
    line.inner.filter((member) => member.name !== undefined && heightOf([member]) <= 2).forEach(show);

  show(root);
  showShortMembers(root);
  for (const way of marks.map((pointer) => wayTo(root, pointer))) {
    const [target = root, parent] = [...way].reverse();
    const lines = heightOf([target]) <= WHOLE_MARK ? withInner(target) : [target];
    [...way, ...lines, ...target.inner.filter(({ prose }) => prose).slice(0, OPENING_OF_A_TEXT)].forEach(show);
    lines.forEach((line) => marked.add(line));
    if (parent) showShortMembers(parent);
    // The first member of an item, usually its id, says which item this is.
    way.forEach(
      ({ name, inner: [first] }) => name === undefined && first?.name && heightOf([first]) === 1 && show(first),
    );
  }

  const isHollow = ({ inner }: Line): boolean => inner.length > 0 && !inner.some((member) => shown.has(member));
  const fill = (line: Line): void => {
    if (seen.includes(line.pointer) && isHollow(line)) return;
    // The short members of an object go first, so that one long member does not push them all into a fold.
    for (const member of line.inner) if (member.name && heightOf([member]) === 1 && rows < budget) show(member);
    for (const member of line.inner) {
      if (rows >= budget) return;
      if (!shown.has(member) && rows + ownRows(member) > budget) {
        // A later member of an object may still fit. A list or a text is not shown with holes in it.
        if (member.name === undefined) return;
        continue;
      }
      const wasShown = shown.has(member);
      show(member);
      fill(member);
      // Brackets around nothing but a fold say less than a fold that names the member.
      if (!wasShown && !seen.includes(member.pointer) && isHollow(member)) shown.delete(member);
    }
  };
  // What is marked gets the budget before what merely comes first.
  [...marked, root].forEach(fill);
  return { marked, shown };
}

/** Lists the lines from the root to the one that holds a value. */
function wayTo(line: Line, pointer: string): Line[] {
  const next = line.inner.find((member) => !member.prose && `${pointer}/`.startsWith(`${member.pointer}/`));
  return next ? [line, ...wayTo(next, pointer)] : [line];
}

function withInner(line: Line): Line[] {
  return [line, ...line.inner.flatMap(withInner)];
}

function ownRows({ depth, text, close }: Line): number {
  return rowsOf('  '.repeat(depth) + text) + (close === undefined ? 0 : 1);
}

function rowsOf(text: string): number {
  return Math.max(1, Math.ceil(text.length / DEFAULT_WIDTH));
}

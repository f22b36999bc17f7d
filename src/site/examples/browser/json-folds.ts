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

/** The lines that are in view so far, and the rows that they take. */
interface FoldView {
  readonly shown: Set<Line>;
  rows: number;
}

/** Shows the marked lines, the way to them and their neighbours, then others from the top while the budget lasts. */
export function chooseFolds(root: Line, { marks = [], budget = DEFAULT_BUDGET, seen = [] }: FoldOptions): Folding {
  const view: FoldView = { shown: new Set(), rows: 0 };
  show(view, [root, ...shortMembers(root, 2)]);
  const marked = new Set(marks.flatMap((pointer) => showMark(view, wayTo(root, pointer))));
  // What is marked gets the budget before what merely comes first.
  for (const line of [...marked, root]) spendBudget(view, line, { budget, seen });
  return { marked, shown: view.shown };
}

function show(view: FoldView, lines: readonly Line[]): void {
  for (const line of lines) {
    if (!view.shown.has(line)) view.rows += ownRows(line);
    view.shown.add(line);
  }
}

/** Shows the value at the end of a way with what makes sense of it, and gives the lines to mark. */
function showMark(view: FoldView, way: readonly Line[]): Line[] {
  const [target, parent] = way.toReversed();
  if (!target) return [];
  const marked = heightOf([target]) <= WHOLE_MARK ? withInner(target) : [target];
  const openingOfText = target.inner.filter(({ prose }) => prose).slice(0, OPENING_OF_A_TEXT);
  const neighbours = parent ? shortMembers(parent, 2) : [];
  show(view, [...way, ...marked, ...openingOfText, ...neighbours, ...way.flatMap(labelOfItem)]);
  return marked;
}

/** Shows what a line holds, from the top, until the budget is used up. */
function spendBudget(view: FoldView, line: Line, options: Required<Omit<FoldOptions, 'marks'>>): void {
  const { budget, seen } = options;
  if (seen.includes(line.pointer) && isAllFolded(view, line)) return;
  // The short members of an object go first, so that one long member does not push them all into a fold.
  for (const member of shortMembers(line, 1)) if (view.rows < budget) show(view, [member]);

  for (const member of line.inner) {
    if (view.rows >= budget) return;
    const isNew = !view.shown.has(member);
    const fits = !isNew || view.rows + ownRows(member) <= budget;
    // A list or a text is not shown with holes in it, but a later member of an object may still fit.
    if (!fits && member.name === undefined) return;
    if (!fits) continue;
    show(view, [member]);
    spendBudget(view, member, options);
    // Brackets around nothing but a fold say less than a fold that names the member.
    if (isNew && !seen.includes(member.pointer) && isAllFolded(view, member)) view.shown.delete(member);
  }
}

function isAllFolded({ shown }: FoldView, { inner }: Line): boolean {
  return inner.length > 0 && !inner.some((member) => shown.has(member));
}

/** Lists the members of an object that take at most so many rows. */
function shortMembers({ inner }: Line, rows: number): Line[] {
  return inner.filter((member) => member.name !== undefined && heightOf([member]) <= rows);
}

/** The first member of a list's item, usually its id, says which item this is. */
function labelOfItem({ name, inner: [first] }: Line): Line[] {
  return name === undefined && first?.name && heightOf([first]) === 1 ? [first] : [];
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

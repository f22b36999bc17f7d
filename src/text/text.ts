import type { Repair } from '../protocol/suggest.ts';
import type { Diagnostic } from '../protocol/wire.ts';

/** The most that is read from a file, or inflated from a link. */
export const MAX_TEXT_BYTES = 1024 * 1024;

/** Tells a text that takes longer to read whole than a keystroke should wait. */
export function isLong(text: string): boolean {
  return text.length > 32 * 1024;
}

/** A stretch of text, as UTF-16 offsets from 0; `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

/** Replaces a range of the text. The ranges of several edits all refer to the text before any of them. */
export interface Edit extends Range {
  text: string;
}

/** Edits that mend something, for one click to make. */
export interface Fix {
  title: string;
  edits: Edit[];
}

/** Something to say about a place in the text: a reader's problem, or a Server's diagnostic. */
export interface Marker {
  range: Range;
  severity: Diagnostic['severity'];
  code: string;
  message: string;
  hint?: string;
  /** The `path` of a diagnostic. A reader's problem has none. */
  path?: Diagnostic['path'];
  /** What a diagnostic brought with it. `fixesFor` turns them into edits. */
  repairs?: Repair[];
  /** What mends a reader's problem. */
  fix?: Fix;
}

/** A place as people count it: lines and columns from 1, columns in code points. */
export interface Position {
  line: number;
  column: number;
}

/** The offsets from which lines and columns are counted, in ascending order. */
interface Landmarks {
  text: string;
  lineStarts: number[];
  /** Where each character of two UTF-16 code units ends. */
  pairEnds: number[];
}

let latest: Landmarks | undefined;

/** Reads a text once for all of its markers, by keeping the latest result. */
function landmarksOf(text: string): Landmarks {
  if (latest?.text === text) return latest;
  latest = { text, lineStarts: [0], pairEnds: [] };
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) latest.lineStarts.push(at + 1);
    else if ((text.codePointAt(at) ?? 0) > 0xffff) latest.pairEnds.push(at + 2);
  }
  return latest;
}

/** Counts the numbers of an ascending list that do not exceed a limit. */
function countUpTo(ascending: readonly number[], limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((ascending[middle] ?? Infinity) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Finds the line and column of an offset. A byte order mark takes no column. */
export function positionAt(text: string, offset: number): Position {
  const { lineStarts, pairEnds } = landmarksOf(text);
  const end = Math.min(offset, text.length);
  const line = countUpTo(lineStarts, end);
  const start = lineStarts[line - 1] ?? 0;
  const pairs = countUpTo(pairEnds, end) - countUpTo(pairEnds, start);
  const hasMark = start === 0 && end > 0 && text.startsWith('\uFEFF');
  return { line, column: end - start - pairs - Number(hasMark) + 1 };
}

/** Finds a line, counted from 1, without its line end. A line after the last is the end of the text. */
export function rangeOfLine(text: string, line: number): Range {
  const { lineStarts } = landmarksOf(text);
  const [start = text.length, next] = [lineStarts[line - 1], lineStarts[line]];
  return { start, end: next === undefined ? text.length : next - (text.endsWith('\r\n', next) ? 2 : 1) };
}

/** Makes edits that do not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let done = 0;
  for (const edit of [...edits].sort((a, b) => a.start - b.start)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** Counts the items that two lists share at their start, and after those at their end. */
export function sharedEnds<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>): [number, number] {
  const most = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}

/** Finds the one edit that turns a text into another. It cuts no character in two. */
export function difference(before: string, after: string): Edit {
  const [head, tail] = sharedEnds(before, after);
  const start = head - Number(/[\uD800-\uDBFF]/.test(before.charAt(head - 1)));
  const rest = tail - Number(tail > 0 && /[\uDC00-\uDFFF]/.test(before.charAt(before.length - tail)));
  return { start, end: before.length - rest, text: after.slice(start, after.length - rest) };
}

/** Gives a text the form in which editors hold it: no byte order mark, and LF between lines. */
export function normalizeText(text: string): string {
  return text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
}

/** Finds the white space that opens the line of an offset. */
export function indentAt(text: string, offset: number): string {
  const lineStart = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart, offset))?.[0] ?? '';
}

/** Gives the line end that a text uses. */
export function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

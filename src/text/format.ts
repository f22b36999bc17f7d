// The one layout of JSON: for the editor's Format, for what fixes write, and for every value that a page shows.
import { writeAsSent } from '../protocol/numbers.ts';
import { parseSyntax } from './syntax.ts';
import { applyEdits, lineEndOf, type Edit } from './text.ts';
import { closes, isUnclosed, opens, tokenize, type Token } from './tokens.ts';

/** What fits the playground's editor on a laptop. */
const WIDTH = 58;

export const INDENT = '  ';

export interface LayoutOptions {
  /** A value that fits in this many columns stays on one line. `Infinity` gives one line in all. */
  readonly width?: number;
  /** The same for an array that holds no object or array. */
  readonly listWidth?: number;
  /** The indent of the line where the value starts. */
  readonly margin?: string;
  /** For text that is only read: no space inside braces, and no line for a step that fits beside its list. */
  readonly compact?: boolean;
}

/** Maps the index of each opening bracket to that of its partner, if all of them pair up. */
function pairBrackets(tokens: readonly Token[]): Map<number, number> | undefined {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  for (const [index, token] of tokens.entries()) {
    if (opens(token)) open.push(index);
    if (!closes(token)) continue;
    const partner = open.pop();
    if (partner === undefined || (tokens[partner]?.text === '{') !== (token.text === '}')) return undefined;
    pairs.set(partner, index);
  }
  return open.length === 0 ? pairs : undefined;
}

/** Gives what separates two tokens on one line. */
function spaceBetween(before: Token, token: Token, { compact }: LayoutOptions): string {
  if (before.kind === 'comment' || token.kind === 'comment') return ' ';
  if (token.text === ',' || token.text === ':' || before.text === '[' || token.text === ']') return '';
  const tight = compact ? opens(before) || closes(token) : opens(before) && closes(token);
  return tight ? '' : ' ';
}

/** Tells a member that lists things with ids, such as steps. Each of those gets a line, however short it is. */
function listsThings(tokens: readonly Token[], index: number): boolean {
  const at = (step: number): string | undefined => tokens[index + step]?.text;
  return at(0) === '[' && at(-1) === ':' && at(1) === '{' && at(2) === '"id"';
}

/** Tells whether the tokens from a bracket to its partner may share a line, when the first stands in a column. */
function fitsOneLine(
  tokens: readonly Token[],
  from: number,
  to: number,
  column: number,
  options: LayoutOptions,
): boolean {
  const { width = WIDTH, listWidth = width, compact } = options;
  if (to === from + 1 || width === Infinity) return true;
  let limit = tokens[from]?.text === '[' ? listWidth : width;
  let end = column + (tokens[to + 1]?.text === ',' ? 1 : 0);
  for (let index = from; index <= to; index++) {
    const [before, token] = [index > from ? tokens[index - 1] : undefined, tokens[index]];
    if (!token || token.kind === 'comment' || (!compact && listsThings(tokens, index))) return false;
    if (before && opens(token)) limit = width;
    end += token.text.length + (before ? spaceBetween(before, token, options).length : 0);
    if (end > limit) return false;
  }
  return true;
}

/**
 * Counts the line ends between two tokens inside brackets that stand apart. A comment stays on the line that it
 * shared, and one blank line is kept. `breakDue` says that a bracket or a comma is still waiting for its line end.
 */
function lineEndsBetween(before: Token, token: Token, gap: string, breakDue: boolean): number {
  const written = gap === '' ? 0 : gap.split(/\r\n?|\n/).length - 1;
  const wanted = breakDue || closes(token);
  const asWritten = token.kind === 'comment' || (before.kind === 'comment' && !wanted);
  if (asWritten ? written === 0 : !wanted) return 0;
  return written > 1 && !opens(before) && !closes(token) ? 2 : 1;
}

/** Decides the white space before every token but the first. */
function layOut(text: string, tokens: readonly Token[], options: LayoutOptions): Edit[] | undefined {
  const pairs = pairBrackets(tokens);
  if (!pairs || tokens.some(isUnclosed)) return undefined;

  const lineEnd = lineEndOf(text);
  const edits: Edit[] = [];
  let indent = options.margin ?? '';
  let column = indent.length;
  let oneLineUntil = -1;
  let breakDue = false;

  const separate = (before: Token, token: Token, mayBreak: boolean): void => {
    const gap = text.slice(before.end, token.start);
    const lineEnds = mayBreak ? lineEndsBetween(before, token, gap, breakDue) : 0;
    const space = lineEnds > 0 ? lineEnd.repeat(lineEnds) + indent : spaceBetween(before, token, options);
    if (space !== gap) edits.push({ start: before.end, end: token.start, text: space });
    column = lineEnds > 0 ? indent.length : column + space.length;
    breakDue &&= lineEnds === 0;
  };

  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1];
    const mayBreak = index > oneLineUntil;
    if (mayBreak && closes(token)) indent = indent.slice(0, -INDENT.length);
    if (before) separate(before, token, mayBreak);

    const partner = mayBreak ? pairs.get(index) : undefined;
    if (partner === undefined) {
      breakDue ||= mayBreak && token.text === ',';
    } else if (fitsOneLine(tokens, index, partner, column, options)) {
      oneLineUntil = partner;
    } else {
      indent += INDENT;
      breakDue = true;
    }
    column += token.text.length;
  }
  return edits;
}

/**
 * Lays a text out by changing white space between its tokens and nothing else, so comments, the spelling of numbers,
 * repeated keys and a fence all stay. It gives nothing if brackets or quotes do not pair up.
 */
export function formatEdits(text: string): Edit[] | undefined {
  const { body, tokens, tooDeep } = parseSyntax(text);
  const [first, last] = [tokens.at(0), tokens.at(-1)];
  if (!first || !last) return [];
  const edits = tooDeep ? undefined : layOut(text, tokens, {});
  if (!edits) return undefined;

  const lineEnd = lineEndOf(text);
  const margins = [
    { start: body.start, end: first.start, text: body.start > 0 ? lineEnd : '' },
    { start: last.end, end: body.end, text: lineEnd },
  ];
  return [...edits, ...margins.filter((edit) => text.slice(edit.start, edit.end) !== edit.text)];
}

/** Writes a value in the same layout, without a final line end. */
export function formatValue(value: unknown, options: LayoutOptions = {}): string {
  const json = writeAsSent(value ?? null);
  return applyEdits(json, layOut(json, tokenize(json), options) ?? []);
}

/** Writes a value on one line, for a message. */
export function inline(value: unknown): string {
  return formatValue(value, { width: Infinity, compact: true });
}

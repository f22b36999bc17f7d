import { parseSyntax } from './syntax.ts';
import { applyEdits, lineEndOf, type Edit } from './text.ts';
import { closes, isUnclosed, opens, tokenize, unquoted, type Token } from './tokens.ts';

/** What fits the playground's editor on a laptop. */
const WIDTH = 58;

export const INDENT = '  ';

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
function spaceBetween(before: Token, token: Token): string {
  if (before.kind === 'comment' || token.kind === 'comment') return ' ';
  const tight = token.text === ',' || token.text === ':' || before.text === '[' || token.text === ']';
  return tight || (opens(before) && closes(token)) ? '' : ' ';
}

/** Tells whether the tokens from one bracket to its partner may share a line. Steps and comments never do. */
function fitsOneLine(tokens: readonly Token[], from: number, to: number, room: number): boolean {
  if (to === from + 1) return true;
  let left = room - (tokens[to + 1]?.text === ',' ? 1 : 0);
  for (let index = from; index <= to; index++) {
    const [key, before, token] = [tokens[index - 2], tokens[index - 1], tokens[index]];
    if (!token || token.kind === 'comment') return false;
    const listsSteps = token.text === '[' && tokens[index + 1]?.text === '{' && before?.text === ':';
    if (listsSteps && key && ['steps', 'then', 'else'].includes(unquoted(key))) return false;
    left -= token.text.length + (before && index > from ? spaceBetween(before, token).length : 0);
    if (left < 0) return false;
  }
  return true;
}

/** Decides the white space before every token but the first. `margin` is the indent of the first line. */
function layOut(text: string, tokens: readonly Token[], margin: string): Edit[] | undefined {
  const pairs = pairBrackets(tokens);
  if (!pairs || tokens.some(isUnclosed)) return undefined;

  const lineEnd = lineEndOf(text);
  const edits: Edit[] = [];
  let depth = 0;
  let column = margin.length;
  let oneLineUntil = -1;
  let breakDue = false;
  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1];
    const inOneLine = index <= oneLineUntil;
    if (!inOneLine && closes(token)) depth--;
    if (before) {
      const gap = text.slice(before.end, token.start);
      const breaksBefore = gap.split(/\r\n?|\n/).length - 1;
      const keepsLine = token.kind === 'comment' || (before.kind === 'comment' && !breakDue && !closes(token));
      const breaks = !inOneLine && (keepsLine ? breaksBefore > 0 : breakDue || closes(token));
      const blank = breaksBefore > 1 && !opens(before) && !closes(token);
      const indent = margin + INDENT.repeat(depth);
      const space = breaks ? lineEnd.repeat(blank ? 2 : 1) + indent : spaceBetween(before, token);
      if (space !== gap) edits.push({ start: before.end, end: token.start, text: space });
      column = breaks ? indent.length : column + space.length;
      if (breaks) breakDue = false;
    }
    const partner = pairs.get(index);
    if (!inOneLine && partner !== undefined) {
      if (fitsOneLine(tokens, index, partner, WIDTH - column)) oneLineUntil = partner;
      else [depth, breakDue] = [depth + 1, true];
    }
    if (!inOneLine && token.text === ',') breakDue = true;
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
  const edits = tooDeep ? undefined : layOut(text, tokens, '');
  if (!edits) return undefined;

  const lineEnd = lineEndOf(text);
  const margins = [
    { start: body.start, end: first.start, text: body.start > 0 ? lineEnd : '' },
    { start: last.end, end: body.end, text: lineEnd },
  ];
  return [...edits, ...margins.filter((edit) => text.slice(edit.start, edit.end) !== edit.text)];
}

/** Writes a value in the same layout, without a final line end. `margin` is the indent of the line where it starts. */
export function formatValue(value: unknown, margin = ''): string {
  const json = JSON.stringify(value);
  return applyEdits(json, layOut(json, tokenize(json), margin) ?? []);
}

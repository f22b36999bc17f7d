import { isObject } from '../protocol/json.ts';
import { splitPointer } from '../protocol/pointer.ts';
import { repairsOf } from '../protocol/suggest.ts';
import type { Diagnostic, TextPosition, TextRange } from '../protocol/wire.ts';
import { itemsOf, keyOf, memberOf, parseSyntax, rangeOf, type Node } from './syntax.ts';
import { rangeOfLine, type Range } from './text.ts';

/** A value of more lines than this is not underlined whole: the markers inside it would be lost in the underline. */
const MAX_UNDERLINED_LINES = 12;

/** How far a pointer leads into a text. */
export interface Target {
  /** The last node on the way that exists. */
  node: Node;
  /** The rest of the way; empty if the pointer was followed to its end. */
  missing: string[];
}

/** Follows a JSON Pointer as far as the text allows. */
export function followPointer(text: string, pointer: string): Target | undefined {
  let node = parseSyntax(text).root;
  if (!node) return undefined;
  const way = splitPointer(pointer);
  for (const [depth, name] of way.entries()) {
    const next: Node | undefined =
      memberOf(node, name) ?? (/^\d+$/.test(name) ? itemsOf(node)[Number(name)] : undefined);
    if (!next) return { node, missing: way.slice(depth) };
    node = next;
  }
  return { node, missing: [] };
}

/** Picks a few characters that stand for a whole object or array: its key, its id, or its opening bracket. */
function handleOf(node: Node): Range {
  if (!node.children) return rangeOf(node);
  const label = keyOf(node) ?? memberOf(node, 'id');
  return label ? rangeOf(label) : { start: node.offset, end: node.offset + 1 };
}

/** Finds the text that a pointer means: the value or its key; for what is missing, a handle on what should hold it. */
export function rangeOfPointer(text: string, pointer: string, part: 'value' | 'key' = 'value'): Range {
  const target = followPointer(text, pointer);
  if (!target) return { start: 0, end: 0 };
  const { node, missing } = target;
  if (missing.length > 0 || !node.parent) return handleOf(node);
  const range = rangeOf((part === 'key' && keyOf(node)) || node);
  const lines = text.slice(range.start, range.end).split('\n', MAX_UNDERLINED_LINES + 1);
  return lines.length > MAX_UNDERLINED_LINES ? handleOf(node) : range;
}

/** Finds the offset of a position on the wire: lines and columns from 1, columns in UTF-16 code units. */
function offsetOf(text: string, { line, column }: TextPosition): number {
  const { start, end } = rangeOfLine(text, Math.max(1, line));
  return Math.min(start + Math.max(0, column - 1), end);
}

/** Any Server may send the range, so one of another form leads to the start. */
function rangeOfPositions(text: string, range: TextRange): Range {
  const ends: unknown[] = isObject(range) ? [range.start, range.end] : [undefined];
  const isPosition = (end: unknown): boolean => isObject(end) && [end.line, end.column].every(Number.isInteger);
  if (!ends.every(isPosition)) return { start: 0, end: 0 };
  const start = offsetOf(text, range.start);
  return { start, end: Math.max(start, offsetOf(text, range.end)) };
}

/** Finds a range of a string's value in the string as it is written, where an escape is several characters for one. */
export function rangeInLiteral(text: string, node: Node, inner: Range): Range {
  const { start, end } = rangeOf(node);
  const characters = text.slice(start + 1, end - 1).match(/\\u.{4}|\\.|[^]/g) ?? [];
  const written = (offset: number): number => start + 1 + characters.slice(0, offset).join('').length;
  return { start: written(inner.start), end: written(inner.end) };
}

/** Tells whether the repairs of a diagnostic find fault with the name of its member, and not with the value. */
function blamesKey(diagnostic: Diagnostic): boolean {
  const { path } = diagnostic;
  return repairsOf(diagnostic).some(
    (repair) => (repair.path ?? path) === path && repair.op !== 'replace' && repair.op !== 'add',
  );
}

/** Tells the diagnostics whose path leads into the program, and not into the request's input or context. */
export function isAboutProgram({ code }: Pick<Diagnostic, 'code'>): boolean {
  return code !== 'input_binding' && code !== 'context_binding';
}

/** Finds the text that a diagnostic means. `parents` are the pointers of values with a diagnostic on a member. */
export function rangeOfDiagnostic(text: string, diagnostic: Diagnostic, parents: ReadonlySet<string>): Range {
  const { path, range } = diagnostic;
  if (!isAboutProgram(diagnostic)) return { start: 0, end: 0 };
  if (typeof path !== 'string') return rangeOfPositions(text, path);
  const { node, missing } = followPointer(text, path) ?? {};
  if (range && node?.type === 'string' && missing?.length === 0)
    return rangeInLiteral(text, node, rangeOfPositions(String(node.value), range));
  // An object that is empty, or has a marker inside, is at fault for what it lacks.
  if (node?.type === 'object' && keyOf(node) && (node.children?.length === 0 || parents.has(path)))
    return handleOf(node);
  return rangeOfPointer(text, path, blamesKey(diagnostic) ? 'key' : 'value');
}

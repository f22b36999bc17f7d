import { splitPointer } from '../protocol/pointer.ts';
import type { Diagnostic } from '../protocol/wire.ts';
import { itemsOf, keyOf, memberOf, parseSyntax, rangeOf, type Node } from './syntax.ts';
import type { Finding, Range } from './text.ts';

/** A value of more lines than this is not underlined whole: the findings inside it would be lost in the underline. */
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
  return text.slice(range.start, range.end).split('\n').length > MAX_UNDERLINED_LINES ? handleOf(node) : range;
}

/** Tells whether a diagnostic finds fault with the name of a member, and not with its value. */
export function blamesKey({ code, severity }: Pick<Diagnostic, 'code' | 'severity'>): boolean {
  return code === 'unknown_argument' || (code === 'invalid_document' && severity === 'warning');
}

/** Gives each diagnostic its place in the text that was validated. */
export function locateDiagnostics(text: string, diagnostics: readonly Diagnostic[]): Finding[] {
  return diagnostics.map((diagnostic) => {
    const { severity, code, message, hint } = diagnostic;
    const path = typeof diagnostic.path === 'string' ? diagnostic.path : '';
    const target = code === 'missing_required_argument' ? followPointer(text, path) : undefined;
    const range = target ? handleOf(target.node) : rangeOfPointer(text, path, blamesKey(diagnostic) ? 'key' : 'value');
    return { range, severity, code, message, ...(hint !== undefined && { hint }), path };
  });
}

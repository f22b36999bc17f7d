// Edits to objects and arrays that follow the layout around them and leave every comment where it is.
import { formatValue, INDENT } from './format.ts';
import { parseSyntax, rangeOf, type Node } from './syntax.ts';
import { indentAt, lineEndOf, type Edit } from './text.ts';

const insert = (offset: number, text: string): Edit => ({ start: offset, end: offset, text });

/** Adds an entry after another, or else as the first. `write` is given the indent of the entry's line. */
function addEntry(text: string, container: Node, write: (margin: string) => string, after: Node | undefined): Edit[] {
  const { start, end } = rangeOf(container);
  const lineEnd = lineEndOf(text);
  const neighbour = after ?? container.children?.[0];
  const outer = indentAt(text, start);
  const ownLine = neighbour ? text.slice(start, neighbour.offset).includes('\n') : container.type === 'array';
  const margin = !ownLine ? outer : neighbour ? indentAt(text, neighbour.offset) : outer + INDENT;
  const entry = (ownLine ? lineEnd + margin : ' ') + write(margin).replaceAll('\n', lineEnd);

  if (after) {
    const at = rangeOf(after).end;
    // A comment at the end of a line belongs to the entry before it.
    const [remark, comma] = /^[ \t]*(,?)[ \t]*\/\/[^\r\n]*/.exec(text.slice(at)) ?? [];
    if (!ownLine || remark === undefined) return [insert(at, `,${entry}`)];
    return comma ? [insert(at + remark.length, `${entry},`)] : [insert(at, ','), insert(at + remark.length, entry)];
  }
  if (neighbour) return [insert(start + 1, `${entry},`)];
  const isBlank = text.slice(start + 1, end - 1).trim() === '';
  return [{ start: start + 1, end: isBlank ? end - 1 : start + 1, text: entry + (ownLine ? lineEnd + outer : ' ') }];
}

/** Adds an item to an array: after one of its items, or else as the first. */
export function addItem(text: string, array: Node, value: unknown, after: Node | undefined): Edit[] {
  return addEntry(text, array, (margin) => formatValue(value, { margin }), after);
}

/** Adds a member to an object: at its end, at its start, or after the member with a given value. */
export function addMember(
  text: string,
  object: Node,
  name: string,
  value: unknown,
  place: 'first' | 'last' | Node = 'last',
): Edit[] {
  const after = place === 'last' ? object.children?.at(-1) : place === 'first' ? undefined : place.parent;
  return addEntry(text, object, (margin) => `${JSON.stringify(name)}: ${formatValue(value, { margin })}`, after);
}

/** Replaces a key or a value. */
export function replaceNode(text: string, node: Node, value: unknown): Edit {
  return { ...rangeOf(node), text: formatValue(value, { margin: indentAt(text, node.offset) }) };
}

/** Removes the member that has a given value, with one comma. */
export function removeMember(text: string, value: Node): Edit[] {
  const { start, end } = rangeOf(value.parent ?? value);
  const { tokens } = parseSyntax(text);
  const before = tokens.findLast((token) => token.end <= start);
  const comma = [
    tokens.find((token) => token.start >= end && token.kind !== 'comment'),
    tokens.findLast((token) => token.end <= start && token.kind !== 'comment'),
  ].find((token) => token?.text === ',');
  // The line break after a line comment has to stay.
  const member = { start: before && before.kind !== 'comment' ? before.end : start, end, text: '' };
  return comma ? [member, { start: comma.start, end: comma.end, text: '' }] : [member];
}

import { getNodeValue } from 'jsonc-parser';
import { splitPointer } from '../protocol/pointer.ts';
import { quote, type Repair } from '../protocol/suggest.ts';
import { formatValue } from './format.ts';
import { followPointer } from './locate.ts';
import { addMember, removeMember, replaceNode } from './structure.ts';
import { containerOf, keyOf, memberOf } from './syntax.ts';
import { applyEdits, difference, type Edit, type Fix, type Marker } from './text.ts';

const LONGEST_SHOWN = 100;

/** Writes a value for the title of a fix. */
function show(value: unknown): string {
  const json = formatValue(value, { width: Infinity });
  return json.length > LONGEST_SHOWN ? `${json.slice(0, LONGEST_SHOWN)}…` : json;
}

/** Turns a repair into edits of the text, unless the text has no place for it. */
export function fixOfRepair(text: string, { path, range }: Marker, repair: Repair): Fix | undefined {
  if (typeof path === 'string') return fixInJson(text, repair.path ?? path, repair);
  if (repair.op !== 'replace' || typeof repair.value !== 'string') return undefined;
  return { title: `Change to ${quote(repair.value)}`, edits: [{ ...range, text: repair.value }] };
}

const lastName = (pointer: string, back = 1): string => quote(splitPointer(pointer).at(-back) ?? '');

/** Adds the member that a pointer names, with the objects that lead to it. */
function addAt(text: string, pointer: string, value: unknown): Edit[] | undefined {
  const { node, missing: [name, ...deeper] = [] } = followPointer(text, pointer) ?? {};
  if (node?.type !== 'object' || name === undefined) return undefined;
  const nested = deeper.reduceRight((inner, key) => ({ [key]: inner }), value);
  return addMember(text, node, name, nested);
}

function fixInJson(text: string, pointer: string, repair: Repair): Fix | undefined {
  const name = lastName(pointer);
  if (repair.op === 'add') {
    const edits = addAt(text, pointer, repair.value);
    return edits && { title: `Add ${name}: ${show(repair.value)}`, edits };
  }
  const { node, missing } = followPointer(text, pointer) ?? {};
  if (!node || missing?.length !== 0) return undefined;
  if (repair.op === 'replace') {
    return { title: `Change to ${show(repair.value)}`, edits: [replaceNode(text, node, repair.value)] };
  }
  const key = keyOf(node);
  if (!key) return undefined;
  switch (repair.op) {
    case 'remove':
      return { title: `Remove ${name}`, edits: removeMember(text, node) };
    case 'rename':
      if (memberOf(containerOf(node), repair.to)) return undefined;
      return { title: `Rename ${name} to ${quote(repair.to)}`, edits: [replaceNode(text, key, repair.to)] };
    case 'move': {
      const without = applyEdits(text, removeMember(text, node));
      const added = addAt(without, repair.to, getNodeValue(node));
      const title = `Move ${name} into ${lastName(repair.to, 2)}`;
      return added && { title, edits: [difference(text, applyEdits(without, added))] };
    }
  }
}

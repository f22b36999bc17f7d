import { splitPointer } from '../protocol/pointer.ts';
import { quote, type Repair } from '../protocol/suggest.ts';
import { formatValue } from './format.ts';
import { followPointer } from './locate.ts';
import { addMember, removeMember, replaceNode } from './structure.ts';
import { containerOf, keyOf, memberOf } from './syntax.ts';
import type { Fix, Marker } from './text.ts';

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

function fixInJson(text: string, pointer: string, repair: Repair): Fix | undefined {
  const target = followPointer(text, pointer);
  if (!target) return undefined;
  const { node, missing } = target;
  const name = splitPointer(pointer).at(-1) ?? '';

  if (repair.op === 'add') {
    const [first, ...deeper] = missing;
    if (first === undefined || node.type !== 'object') return undefined;
    const value = deeper.reduceRight((inner, key) => ({ [key]: inner }), repair.value);
    return { title: `Add ${quote(name)}: ${show(repair.value)}`, edits: addMember(text, node, first, value) };
  }
  if (missing.length > 0) return undefined;
  if (repair.op === 'replace') {
    return { title: `Change to ${show(repair.value)}`, edits: [replaceNode(text, node, repair.value)] };
  }
  const key = keyOf(node);
  if (!key) return undefined;
  if (repair.op === 'remove') return { title: `Remove ${quote(name)}`, edits: removeMember(text, node) };
  if (memberOf(containerOf(node), String(repair.value))) return undefined;
  return { title: `Change to ${show(repair.value)}`, edits: [replaceNode(text, key, repair.value)] };
}

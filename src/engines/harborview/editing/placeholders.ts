// The server's repair for a path amid words is the path alone. An editor must not throw the words away with one click.
import { followPointer } from '../../../text/locate.ts';
import { addItem, replaceNode } from '../../../text/structure.ts';
import { itemsOf, memberOf, parseSyntax, stringOf, type Node } from '../../../text/syntax.ts';
import type { Fix, Marker } from '../../../text/text.ts';
import { isPath, parsePath, PLACEHOLDER } from '../grammar/index.ts';
import { freshIds } from './new-steps.ts';
import { stepAround } from './shapes.ts';

const hasWords = (text: string): boolean => /[^\p{P}\s]/u.test(text);

/** Lists the fixes for text with a path in it, which may be none. It gives nothing for any other diagnostic. */
export function placeholderFixes(text: string, { path, repairs = [] }: Marker): Fix[] | undefined {
  const node = typeof path === 'string' ? followPointer(text, path)?.node : undefined;
  const written = stringOf(node) ?? '';
  const paths = repairs.map((repair) => (repair.op === 'replace' ? String(repair.value) : '')).filter(isPath);
  const [placeholder, ...others] = paths.length === 0 || isPath(written) ? [] : written.matchAll(PLACEHOLDER);
  if (!node || !placeholder) return undefined;
  const before = written.slice(0, placeholder.index).trim();
  const after = written.slice(placeholder.index + placeholder[0].length).trim();
  if (!hasWords(before + after)) return undefined;
  return others.length > 0 ? [] : paths.flatMap((meant) => splitMessage(text, node, [before, meant, after]) ?? []);
}

/** Sends the pieces of a message in order, each in a step of its own. */
function splitMessage(
  text: string,
  node: Node,
  pieces: [before: string, path: string, after: string],
): Fix | undefined {
  const [{ root }, step] = [parseSyntax(text), stepAround(node)];
  const list = step?.parent;
  if (!list || memberOf(memberOf(step, 'with'), 'message') !== node || !givesText(root, pieces[1])) return undefined;
  const [id = 'send', device, action] = ['id', 'device', 'action'].map((name) => stringOf(memberOf(step, name)));
  const fresh = freshIds(root);
  const [first, ...rest] = pieces.filter(hasWords);
  const added = rest.map((message) => ({ id: fresh(id), do: 'call', device, action, with: { message } }));
  return {
    title: `Send the words and ${pieces[1]} as separate messages`,
    edits: [replaceNode(text, node, first), ...added.flatMap((next) => addItem(text, list, next, step))],
  };
}

/** Tells a path that is known to give a string, which a message has to be. */
function givesText(root: Node | undefined, text: string): boolean {
  const path = parsePath(text);
  if (path?.root !== 'input') return path?.root === 'item' || text === '$.world.time';
  const fields = itemsOf(memberOf(memberOf(root, 'input'), 'fields'));
  const field = fields.find((it) => stringOf(memberOf(it, 'name')) === path.field);
  return stringOf(memberOf(field, 'type')) === 'string';
}

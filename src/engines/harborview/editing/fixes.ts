// Fixes for diagnostics that bring no repair, because they leave a choice or a value to the author, or span a step.
import { quote } from '../../../protocol/suggest.ts';
import { followPointer } from '../../../text/locate.ts';
import { addMember, replaceNode } from '../../../text/structure.ts';
import type { Entries } from '../../../text/support.ts';
import { memberOf, membersOf, parseSyntax, stringOf, type Node } from '../../../text/syntax.ts';
import { applyEdits, type Edit, type Fix, type Marker } from '../../../text/text.ts';
import { FOREIGN_MEMBERS, meansDelay, meantKind, STEP_KINDS } from '../grammar/index.ts';
import { actionOf, devicesOf, sampleArguments } from './devices.ts';
import { freshIds } from './new-steps.ts';
import { kindOfStep, shapeOf, stepAround } from './shapes.ts';
import { valueTerms } from './vocabulary.ts';

/** With more choices than this, a completion serves better than a list of fixes. */
const MAX_CHOICES = 4;

/** Lists the fixes for a diagnostic, best first. */
export function quickFixes(text: string, { code, path }: Marker, catalog: Entries): Fix[] {
  const { root } = parseSyntax(text);
  const node = typeof path === 'string' ? followPointer(text, path)?.node : undefined;
  if (!root || !node) return [];
  const step = node.type === 'object' && shapeOf(node) === 'step' ? node : stepAround(node);
  if (code === 'unknown_action') return everyChoice(text, root, node, catalog);
  if (code === 'bad_trigger') return everyChoice(text, root, memberOf(node, 'event'), catalog);
  if (!step) return [];
  if (code === 'missing_required_argument') return addArguments(text, step, catalog);
  const blamesShape =
    (code === 'invalid_document' || code === 'unknown_step_kind') && /\/(?:id|do)$/.test(String(path));
  if (!blamesShape) return [];
  const fix = kindOfStep(step) ? addId(text, root, step) : rewriteStep(text, step, catalog);
  return fix ? [fix] : [];
}

function everyChoice(text: string, root: Node, node: Node | undefined, catalog: Entries): Fix[] {
  if (node?.type !== 'string') return [];
  const names = valueTerms(root, node, catalog).map(({ name }) => name);
  if (names.length > MAX_CHOICES || names.includes(String(node.value))) return [];
  return names.map((name) => ({ title: `Change to ${quote(name)}`, edits: [replaceNode(text, node, name)] }));
}

/** Adds an argument with a sample value, for the author to replace. */
function addArguments(text: string, step: Node, catalog: Entries): Fix[] {
  const [action, given] = [actionOf(step, catalog), memberOf(step, 'with')];
  if (!action || (given && given.type !== 'object')) return [];
  return Object.entries(sampleArguments(action))
    .filter(([name]) => !memberOf(given, name))
    .map(([name, value]) => ({
      title: `Add the argument ${quote(name)}`,
      edits: given ? addMember(text, given, name, value) : addMember(text, step, 'with', { [name]: value }),
    }));
}

function addId(text: string, root: Node, step: Node): Fix | undefined {
  if (memberOf(step, 'id')) return undefined;
  const id = freshIds(root)(stringOf(memberOf(step, 'action'))?.replace(/\W/g, '_') || String(kindOfStep(step)));
  return { title: `Add the id ${quote(id)}`, edits: addMember(text, step, 'id', id, 'first') };
}

/** The keys under which writers put what belongs under `do`. */
const KIND_KEYS = ['do', 'kind', 'type', 'run', 'op', 'call'];

/** Reads `light.lobby.turn_on`, `light.lobby` or `turn_on` as the members of a call. */
function callNamed(word: string | undefined, catalog: Entries): { device?: string; action?: string } | undefined {
  const devices = devicesOf(catalog);
  const device = devices.find(({ id }) => word === id || word?.startsWith(`${id}.`))?.id;
  if (device) return { device, action: word?.slice(device.length + 1) || undefined };
  return devices.some(({ actions }) => actions.some(({ name }) => name === word)) ? { action: word } : undefined;
}

/** Rewrites a step of an invented shape, such as `{"do": "light.lobby.turn_on"}` or `{"if": …}`, as a real one. */
function rewriteStep(text: string, step: Node, catalog: Entries): Fix | undefined {
  const members = membersOf(step);
  const written = KIND_KEYS.flatMap((key) => members.filter(({ name, value }) => name === key && stringOf(value)))[0];
  const word = stringOf(written?.value);
  if (meansDelay(word) || members.some(({ name }) => meansDelay(name))) return undefined;
  const call = callNamed(word, catalog);
  const names = members.map(({ name }) => name);
  const kind = call ? 'call' : meantKind(word ? [word] : [], names);
  if (!kind || (memberOf(step, 'do') && written?.name !== 'do')) return undefined;

  const id = memberOf(step, 'id');
  const edits: Edit[] = id ? [] : addMember(text, step, 'id', freshIds(parseSyntax(text).root)(kind), 'first');
  if (written?.value) {
    edits.push(replaceNode(text, written.key, 'do'), replaceNode(text, written.value, kind));
    for (const [name, value] of Object.entries(call ?? {})) {
      if (value && !memberOf(step, name)) edits.push(...addMember(text, step, name, value, written.value));
    }
  } else {
    edits.push(...addMember(text, step, 'do', kind, id ?? 'first'));
  }
  for (const { name } of STEP_KINDS[kind].members) {
    const foreign = members.find((member) => FOREIGN_MEMBERS[name]?.includes(member.name));
    if (foreign && !memberOf(step, name) && !(name in (call ?? {}))) edits.push(replaceNode(text, foreign.key, name));
  }
  return applyEdits(text, edits) === text ? undefined : { title: `Rewrite as a "${kind}" step`, edits };
}

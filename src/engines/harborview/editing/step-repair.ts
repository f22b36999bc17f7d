import { FOREIGN, meantKind } from '../grammar/index.ts';
import { devicesOf, type Catalog } from './devices.ts';
import { freshIds } from './new-steps.ts';
import { addMember, replaceNode } from '../../../text/structure.ts';
import { memberOf, membersOf, parseSyntax, stringOf, type Node } from '../../../text/syntax.ts';
import { applyEdits, type Edit, type Fix } from '../../../text/text.ts';

/** The keys under which writers put what belongs under `do`. */
const KIND_KEYS = ['do', 'kind', 'type', 'run', 'op', 'call'];

/** Reads `light.lobby.turn_on`, `light.lobby` or `turn_on` as the members of a call. */
function callNamed(word: string | undefined, catalog: Catalog): { device?: string; action?: string } | undefined {
  const devices = devicesOf(catalog);
  const device = devices.find(({ id }) => word === id || word?.startsWith(`${id}.`))?.id;
  if (device) return { device, action: word?.slice(device.length + 1) || undefined };
  return devices.some(({ actions }) => actions.some(({ name }) => name === word)) ? { action: word } : undefined;
}

/** Rewrites a step of an invented shape, such as `{"do": "light.lobby.turn_on"}` or `{"if": …}`, as a real one. */
export function repairStep(text: string, step: Node, catalog: Catalog): Fix | undefined {
  const members = membersOf(step);
  const written = KIND_KEYS.flatMap((key) => members.filter(({ name, value }) => name === key && stringOf(value)))[0];
  const word = stringOf(written?.value);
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
  for (const [name, others] of Object.entries(FOREIGN[kind].members)) {
    const foreign = members.find((member) => others.includes(member.name));
    if (foreign && !memberOf(step, name)) edits.push(replaceNode(text, foreign.key, name));
  }
  return applyEdits(text, edits) === text ? undefined : { title: `Rewrite as a "${kind}" step`, edits };
}

import { STEP_KINDS, type ActionEntry, type StepKindName } from '../grammar/index.ts';
import { isArray, isObject, type JsonObject } from '../../../protocol/json.ts';
import { devicesOf, sampleArguments, type Catalog } from './devices.ts';
import { formatValue } from '../../../text/format.ts';
import { shapeOf } from './shapes.ts';
import { idOf, stepsUnder } from './steps.ts';
import { addItem, addMember } from '../../../text/structure.ts';
import { itemsOf, memberOf, parseSyntax, rangeOf, type Node } from '../../../text/syntax.ts';
import type { Edit } from '../../../text/text.ts';

/** Makes a source of step ids that the flow does not have yet: `on`, then `on_2`. */
export function freshIds(root: Node | undefined): (wanted: string) => string {
  const taken = new Set(stepsUnder(root).map(idOf));
  return (wanted) => {
    let id = wanted;
    for (let count = 2; taken.has(id); count++) id = `${wanted}_${count}`;
    taken.add(id);
    return id;
  };
}

/** Makes a valid step of a kind, with ids that are free in a flow. */
export function skeletonStep(kind: StepKindName, root: Node | undefined): unknown {
  const fresh = freshIds(root);
  const copy = (value: unknown, key?: string): unknown => {
    if (key === 'id') return fresh(String(value));
    if (isArray(value)) return value.map((item) => copy(item));
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, copy(member, name)]));
  };
  return copy(STEP_KINDS[kind].skeleton);
}

/** Makes a valid call of an action, with an id that is free in a flow. */
export function callStep(device: string, action: ActionEntry, root: Node | undefined): JsonObject {
  const id = freshIds(root)(`${action.name}_${device.slice(device.indexOf('.') + 1)}`);
  const samples = sampleArguments(action);
  return { id, do: 'call', device, action: action.name, ...(Object.keys(samples).length > 0 && { with: samples }) };
}

/** Finds the innermost list of steps that holds an offset. */
function listAt(node: Node | undefined, offset: number): Node | undefined {
  if (!node || offset <= node.offset || offset >= rangeOf(node).end) return undefined;
  const inner = node.children?.map((child) => listAt(child, offset)).find(Boolean);
  return inner ?? (node.type === 'array' && shapeOf(node) === 'steps' ? node : undefined);
}

/** The edits that add a step, and its id. */
export interface Insertion {
  id: string;
  edits: Edit[];
}

/** Adds a call of a device after the step at an offset, or else at the end. The default action is its first. */
export function insertDevice(
  text: string,
  offset: number,
  catalog: Catalog,
  device: string,
  actionName?: string,
): Insertion | undefined {
  const actions = devicesOf(catalog).find(({ id }) => id === device)?.actions ?? [];
  const action = actions.find(({ name }) => name === (actionName ?? name));
  if (!action) return undefined;

  const { root, errors } = parseSyntax(text);
  const step = callStep(device, action, root);
  const id = String(step.id);
  if (text.trim() === '')
    return { id, edits: [{ start: 0, end: text.length, text: `${formatValue({ steps: [step] })}\n` }] };
  if (root?.type !== 'object' || errors.length > 0) return undefined;

  const around = listAt(root, offset);
  const list = around ?? memberOf(root, 'steps');
  if (!list) return { id, edits: addMember(text, root, 'steps', [step]) };
  if (list.type !== 'array') return undefined;
  const after = itemsOf(list).findLast((item) => !around || item.offset <= offset);
  return { id, edits: addItem(text, list, step, after) };
}

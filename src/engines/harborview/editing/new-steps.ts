import { isArray, isObject, type JsonObject } from '../../../protocol/json.ts';
import { formatValue } from '../../../text/format.ts';
import { addItem, addMember } from '../../../text/structure.ts';
import type { Entries, Insertion, EditRefusal } from '../../../text/support.ts';
import { itemsOf, memberOf, parseSyntax, rangeOf, type Node } from '../../../text/syntax.ts';
import { applyEdits, type Edit } from '../../../text/text.ts';
import { STEP_KINDS, type ActionEntry, type StepKindName } from '../grammar/index.ts';
import { devicesOf, sampleArguments } from './devices.ts';
import { idOf, shapeOf, stepRanges, stepsUnder } from './shapes.ts';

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

/** Adds a step after the one at an offset, or else at the end. */
function addStep(text: string, offset: number, step: JsonObject): Edit[] | undefined {
  if (text.trim() === '') return [{ start: 0, end: text.length, text: `${formatValue({ steps: [step] })}\n` }];
  const { root, errors } = parseSyntax(text);
  if (root?.type !== 'object' || errors.length > 0) return undefined;

  const around = listAt(root, offset);
  const list = around ?? memberOf(root, 'steps');
  if (!list) return addMember(text, root, 'steps', [step]);
  const after = itemsOf(list).findLast((item) => !around || item.offset <= offset);
  return list.type === 'array' ? addItem(text, list, step, after) : undefined;
}

/** Adds a call of a device near an offset. The default action is its first. */
export function insertCall(
  text: string,
  offset: number,
  catalog: Entries,
  device: string,
  actionName?: string,
): Insertion | EditRefusal {
  const actions = devicesOf(catalog).find(({ id }) => id === device)?.actions ?? [];
  const action = actions.find(({ name }) => name === (actionName ?? name));
  if (!action) return { refused: 'No step was added. A step can call only an action of a device in the catalog.' };
  const step = callStep(device, action, parseSyntax(text).root);
  const edits = addStep(text, offset, step);
  if (!edits) return { refused: 'No step was added. The text must first be a JSON object whose "steps" is a list.' };
  return { edits, caret: stepRanges(applyEdits(text, edits)).find(({ id }) => id === step.id)?.end ?? offset };
}

import { isOneOf } from '../../../protocol/json.ts';
import type { StepRange } from '../../../text/support.ts';
import {
  containerOf,
  itemsOf,
  keyOf,
  memberOf,
  parseSyntax,
  rangeOf,
  stringOf,
  type Node,
} from '../../../text/syntax.ts';
import {
  DOCUMENT_MEMBERS,
  FIELD_MEMBERS,
  INPUT_MEMBERS,
  LOOP_SOURCE_MEMBERS,
  OPERATOR_NAMES,
  OPERATORS,
  STEP_KIND_NAMES,
  STEP_KINDS,
  STEP_MEMBERS,
  TRIGGER_MEMBERS,
  type Holds,
  type MemberRule,
  type StepKindName,
} from '../grammar/index.ts';

/** What the grammar expects at a place in a flow. */
export type ValueShape = Holds | 'document' | 'step' | 'field' | 'operands';

const ITEMS: Partial<Record<ValueShape, ValueShape>> = { steps: 'step', fields: 'field', operands: 'expression' };

const MEMBERS: Partial<Record<ValueShape, readonly MemberRule[]>> = {
  document: DOCUMENT_MEMBERS,
  input: INPUT_MEMBERS,
  field: FIELD_MEMBERS,
  trigger: TRIGGER_MEMBERS,
  'loop-source': LOOP_SOURCE_MEMBERS,
};

/** Gives the kind of a step, if its `do` names one. */
export function kindOfStep(step: Node | undefined): StepKindName | undefined {
  const kind = stringOf(memberOf(step, 'do'));
  return isOneOf(STEP_KIND_NAMES, kind) ? kind : undefined;
}

/** Lists the members that the grammar gives an object. A step whose kind is not yet written may have any. */
export function grammarMembers(object: Node, shape: ValueShape | undefined): readonly MemberRule[] {
  if (shape !== 'step') return (shape && MEMBERS[shape]) ?? [];
  const kind = kindOfStep(object);
  return [...STEP_MEMBERS, ...(kind ? [kind] : STEP_KIND_NAMES).flatMap((name) => STEP_KINDS[name].members)];
}

/** Works out what the grammar expects where a value stands, whatever the value is. */
export function shapeOf(node: Node): ValueShape | undefined {
  const container = containerOf(node);
  if (!container) return 'document';
  const outer = shapeOf(container);
  if (container.type === 'array') return outer && ITEMS[outer];

  const name = stringOf(keyOf(node));
  if (outer === 'arguments' || outer === 'outputs') return 'expression';
  if (outer !== 'expression') return grammarMembers(container, outer).find((member) => member.name === name)?.holds;
  if (!isOneOf(OPERATOR_NAMES, name)) return undefined;
  return OPERATORS[name].operands === 'one' ? 'expression' : 'operands';
}

/** Finds the innermost step that holds a node. */
export function stepAround(node: Node | undefined): Node | undefined {
  const container = containerOf(node);
  if (!container) return undefined;
  return container.type === 'object' && shapeOf(container) === 'step' ? container : stepAround(container);
}

/** The members that hold lists of steps. */
const STEP_LISTS = ['steps', 'then', 'else'];

/** Lists the step objects under a node, in document order, whatever else is wrong with them. */
export function stepsUnder(node: Node | undefined): Node[] {
  return STEP_LISTS.flatMap((name) => itemsOf(memberOf(node, name)))
    .filter(({ type }) => type === 'object')
    .sort((a, b) => a.offset - b.offset)
    .flatMap((step) => [step, ...stepsUnder(step)]);
}

/** Gives the id of a step, if it has one. */
export function idOf(step: Node | undefined): string | undefined {
  return stringOf(memberOf(step, 'id'));
}

/** Lists the steps that have an id, each from brace to brace. */
export function stepRanges(text: string): StepRange[] {
  return stepsUnder(parseSyntax(text).root).flatMap((step) => {
    const id = idOf(step);
    return id === undefined ? [] : [{ id, ...rangeOf(step) }];
  });
}

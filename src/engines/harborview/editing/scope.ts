import type { Entries } from '../../../text/support.ts';
import { itemsOf, memberOf, stringOf, type Node } from '../../../text/syntax.ts';
import { ITEM_PATH, PATH_FORMS, STEP_KINDS, stepPath } from '../grammar/index.ts';
import { actionOf, devicesVisited, loopAround } from './devices.ts';
import { idOf, kindOfStep, stepAround, stepsUnder } from './shapes.ts';

/** A path that an expression may use, and a sentence of plain text on what it gives. */
export interface PathInScope {
  path: string;
  description: string;
}

/** Lists the steps that have finished when a step starts, nearest first. The other arm of a branch never has. */
function finishedBefore(step: Node | undefined): Node[] {
  if (!step) return [];
  const earlier = itemsOf(step.parent).filter(({ offset }) => offset < step.offset);
  const finished = earlier.flatMap((sibling) => [sibling, ...stepsUnder(sibling)]).reverse();
  return [...finished, ...finishedBefore(stepAround(step))];
}

function outputPaths(step: Node, catalog: Entries): PathInScope[] {
  const [id, kind] = [idOf(step), kindOfStep(step)];
  if (!id || !kind) return [];
  const { output, outputKeys = [] } = STEP_KINDS[kind];
  const whole = `The output of the step "${id}": ${output.replaceAll('`', '')}.`;
  const keys = Object.entries(actionOf(step, catalog)?.output.properties ?? {});
  return [
    ...keys.map(([key, { type, description }]) => ({
      path: stepPath(id, key),
      description: `A ${type}. ${description}`,
    })),
    ...outputKeys.map((key) => ({ path: stepPath(id, key), description: whole })),
    { path: stepPath(id), description: whole },
  ];
}

function inputPaths(root: Node): PathInScope[] {
  return itemsOf(memberOf(memberOf(root, 'input'), 'fields')).flatMap((field) => {
    const name = stringOf(memberOf(field, 'name'));
    const need = memberOf(field, 'required')?.value === true ? 'A required' : 'An optional';
    const description = `${need} ${stringOf(memberOf(field, 'type')) ?? 'value'} from the input.`;
    return name ? [{ path: `$.input.${name}`, description }] : [];
  });
}

/** Gives `$.item` with the devices that it stands for, if a node is inside a loop. */
export function itemInScope(node: Node, catalog: Entries): PathInScope[] {
  const loop = loopAround(stepAround(node));
  const ids = devicesVisited(loop, catalog).map(({ id }) => id);
  const description = `The id of each device of the loop in turn${ids.length > 0 ? `: ${ids.join(', ')}` : ''}.`;
  return loop ? [{ path: ITEM_PATH, description }] : [];
}

/** Lists the paths that an expression may use where a node stands. The flow's `output` sees every step. */
export function pathsInScope(root: Node, node: Node, catalog: Entries): PathInScope[] {
  const step = stepAround(node);
  const finished = step ? finishedBefore(step) : stepsUnder(root).reverse();
  const world = PATH_FORMS.filter(({ form }) => form.startsWith('$.world.'));
  return [
    ...itemInScope(node, catalog),
    ...inputPaths(root),
    ...world.map(({ form, description }) => ({ path: form, description: description.replaceAll('`', '') })),
    ...finished.flatMap((earlier) => outputPaths(earlier, catalog)),
  ];
}

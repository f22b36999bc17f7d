import { itemsOf, memberOf, parseSyntax, rangeOf, stringOf, type Node } from '../../../text/syntax.ts';
import type { StepRange } from '../../../text/support.ts';
import type { Range } from '../../../text/text.ts';

/** The members that hold lists of steps. */
export const STEP_LISTS = ['steps', 'then', 'else'];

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

/** Finds the text of a step, from brace to brace. */
export function rangeOfStep(text: string, id: string): Range | undefined {
  const step = stepsUnder(parseSyntax(text).root).find((candidate) => idOf(candidate) === id);
  return step && rangeOf(step);
}

/** Finds the id of the innermost step at an offset. */
export function stepAt(text: string, offset: number): string | undefined {
  const steps = stepsUnder(parseSyntax(text).root);
  return idOf(steps.findLast((step) => step.offset <= offset && offset <= rangeOf(step).end));
}

/** Lists the steps that have an id, each from brace to brace. */
export function stepRanges(text: string): StepRange[] {
  return stepsUnder(parseSyntax(text).root).flatMap((step) => {
    const id = idOf(step);
    return id === undefined ? [] : [{ id, ...rangeOf(step) }];
  });
}

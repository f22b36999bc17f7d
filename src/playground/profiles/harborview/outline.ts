import { isArray, isObject, type JsonObject } from '../../../protocol/json.ts';

const STEP_LISTS = ['steps', 'then', 'else'];

const SIGNS: Readonly<Record<string, string>> = { gt: '>', lt: '<', eq: '=', and: 'and', or: 'or' };

/** Deeper than any flow that the engine accepts. */
const DEEPEST = 32;

/** Puts each step of a flow into a few words, by id. The flow need not be valid; of two with one id, the first counts. */
export function describeSteps(flow: unknown): ReadonlyMap<string, string> {
  const outline = new Map<string, string>();
  const visit = (owner: JsonObject, depth: number): void => {
    for (const list of STEP_LISTS) {
      const steps = owner[list];
      if (!isArray(steps)) continue;
      for (const step of steps.filter(isObject)) {
        if (typeof step.id === 'string' && !outline.has(step.id)) outline.set(step.id, describeStep(step));
        if (depth < DEEPEST) visit(step, depth + 1);
      }
    }
  };
  if (isObject(flow)) visit(flow, 0);
  return outline;
}

function describeStep(step: JsonObject): string {
  if (step.do === 'call') return `${word(step.device)} ${word(step.action)}`;
  if (step.do === 'branch') return `if ${describeExpression(step.when)}`;
  if (step.do === 'set') return `= ${describeExpression(step.value)}`;
  if (step.do !== 'for_each' || !isObject(step.in)) return '';
  return `each ${word(step.in.kind) || 'device'} tagged ${word(step.in.devices)}`;
}

/** Writes an expression for people: `people.count > 0`. */
function describeExpression(expression: unknown, depth = 0): string {
  if (typeof expression === 'string' && expression.startsWith('$.')) {
    return expression.slice(2).replace(/^steps\.(.+?)\.output/, '$1');
  }
  if (depth > DEEPEST || isArray(expression)) return '…';
  if (!isObject(expression)) return JSON.stringify(expression ?? null);
  const [operator = '', operands] = Object.entries(expression)[0] ?? [];
  if (operator === 'not') return `not ${describeExpression(operands, depth + 1)}`;
  if (!isArray(operands) || !Object.hasOwn(SIGNS, operator)) return '…';
  const text = operands.map((operand) => describeExpression(operand, depth + 1)).join(` ${SIGNS[operator]} `);
  return depth === 0 ? text : `(${text})`;
}

function word(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

import { canonicalJson } from '../../../protocol/json.ts';
import { quote } from '../../../protocol/suggest.ts';
import type { Path } from '../grammar/index.ts';
import type { Comparison, Expression, Junction, Value } from './tree.ts';
import { list, typeName } from './wording.ts';

/** Why an expression has no value, or a Run cannot go on. */
export class Halt {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** What paths can see. */
export interface PathValues {
  readonly input: ReadonlyMap<string, Value>;
  /** The latest output of each step that has finished. */
  readonly outputs: ReadonlyMap<string, Value>;
  readonly world: { readonly time: string; readonly occupancy: number };
  readonly item: string | undefined;
}

/** How much of a condition a decision shows, in characters. */
export const LONGEST_REASON = 400;

const SIGNS = { gt: ' > ', lt: ' < ', eq: ' = ' };

/** Evaluates an expression. If given `words`, it writes there the part that it evaluated, with the values. */
export function evaluate(expression: Expression, values: PathValues, words?: string[]): Value | Halt {
  switch (expression.op) {
    case 'literal':
      words?.push(show(expression.value));
      return expression.value;
    case 'path': {
      const value = resolve(expression.path, values);
      if (!(value instanceof Halt)) words?.push(`${expression.text} (${show(value)})`);
      return value;
    }
    case 'not': {
      words?.push('not ');
      const value = asCondition(operand(expression.operand, values, words, expression.operand.op !== 'path'));
      return value instanceof Halt ? value : !value;
    }
    case 'and':
    case 'or':
      return join(expression, values, words);
    default:
      return compare(expression, values, words);
  }
}

/** Insists on a boolean: nothing else counts as true or false. */
export function asCondition(value: Value | Halt): boolean | Halt {
  if (value instanceof Halt || typeof value === 'boolean') return value;
  return new Halt(`A condition must be true or false, but it is ${show(value)}.`);
}

/** Writes a value for a person, cut short if it is long. */
export function show(value: Value): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  const members = Object.entries(value).map(([key, member]) => `"${key}": ${show(member)}`);
  return `{${members.join(', ')}}`;
}

function operand(inner: Expression, values: PathValues, words: string[] | undefined, bracket: boolean): Value | Halt {
  if (bracket) words?.push('(');
  const value = evaluate(inner, values, words);
  if (bracket) words?.push(')');
  return value;
}

function join({ op, operands }: Junction, values: PathValues, all: string[] | undefined): boolean | Halt {
  const decisive = op === 'or';
  for (const [index, inner] of operands.entries()) {
    // No word is empty, so those past this count would be cut off.
    const words = all && all.length <= LONGEST_REASON ? all : undefined;
    const value = asCondition(operand(inner, values, words, inner.op === 'and' || inner.op === 'or'));
    if (index < operands.length - 1) words?.push(value === decisive ? ` ${op} …` : ` ${op} `);
    if (value !== !decisive) return value;
  }
  return !decisive;
}

function compare({ op, left, right }: Comparison, values: PathValues, words?: string[]): boolean | Halt {
  const a = operand(left, values, words, left.op !== 'path' && left.op !== 'literal');
  if (a instanceof Halt) return a;
  words?.push(SIGNS[op]);
  const b = operand(right, values, words, right.op !== 'path' && right.op !== 'literal');
  if (b instanceof Halt) return b;
  if (op === 'eq') return a === b || (typeof a === 'object' && canonicalJson(a) === canonicalJson(b));
  if ((typeof a === 'number' && typeof b === 'number') || (typeof a === 'string' && typeof b === 'string')) {
    return op === 'gt' ? a > b : a < b;
  }
  return new Halt(`"${op}" needs two numbers or two strings, but got ${typeName(a)} and ${typeName(b)}.`);
}

function resolve(path: Path, { input, outputs, world, item }: PathValues): Value | Halt {
  switch (path.root) {
    case 'world':
      return world[path.key];
    case 'item':
      return item ?? new Halt('There is no loop here.');
    case 'input':
      return input.get(path.field) ?? new Halt(`The optional input ${quote(path.field)} was not supplied.`);
    case 'steps': {
      const output = outputs.get(path.id);
      if (output === undefined) return new Halt(`The step ${quote(path.id)} has not run, so it has no output.`);
      if (path.key === undefined) return output;
      const members = typeof output === 'object' && output !== null ? output : {};
      const value = Object.hasOwn(members, path.key) ? members[path.key] : undefined;
      if (value !== undefined) return value;
      const keys = list(Object.keys(members));
      return new Halt(`The output of ${quote(path.id)} has no key ${quote(path.key)}. Its keys are: ${keys}.`);
    }
  }
}

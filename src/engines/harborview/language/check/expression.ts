import { isArray, isObject, isOneOf, type JsonObject } from '../../../../protocol/json.ts';
import { closestNames } from '../../../../protocol/suggest.ts';
import { isPath, OPERATOR_NAMES, OPERATORS, type OperatorName } from '../../grammar/index.ts';
import { child, pointerTo, type Place } from '../places.ts';
import type { Comparison, Expression, Junction } from '../tree.ts';
import { inline, list, typeName } from '../wording.ts';
import type { Remedy } from './diagnostics.ts';
import { checkComparedText, checkText } from './meant-paths.ts';
import { checkPath } from './path.ts';
import { describeType, FAULTY, type Scope, type Typed, type ValueType } from './scope.ts';
import { checkTimeLiteral, checkTimeWindow } from './times.ts';

const EXPRESSIONS = `An expression is a literal, a path such as "$.world.time", or one of the operators ${list(OPERATOR_NAMES)}.`;

/** The operators that other languages have, each by its opposite, which this one has. */
const OPPOSITES = new Map<string, OperatorName>([
  ['gte', 'lt'],
  ['ge', 'lt'],
  ['lte', 'gt'],
  ['le', 'gt'],
  ['ne', 'eq'],
  ['neq', 'eq'],
]);

/** Reads an expression, and works out its type. */
export function checkExpression(source: unknown, at: Place, scope: Scope): Typed {
  if (typeof source === 'string') {
    if (isPath(source)) return checkPath(source, at, scope);
    checkText(source, at, scope);
    return { expression: literal(source), type: 'string' };
  }
  if (typeof source === 'number' && Number.isFinite(source)) return { expression: literal(source), type: 'number' };
  if (typeof source === 'boolean') return { expression: literal(source), type: 'boolean' };
  if (source === null) return { expression: literal(source), type: 'null' };
  if (isObject(source)) return checkOperator(source, at, scope);
  scope.diagnostics.error(
    'expression_error',
    at,
    `This is ${typeName(source)}, which is not an expression.`,
    EXPRESSIONS,
  );
  return FAULTY;
}

/** Warns of a condition that will not be a boolean. */
export function expectBoolean({ expression, type }: Typed, at: Place, scope: Scope): Expression {
  if (type !== 'boolean' && type !== 'unknown') {
    const message = `A condition must be true or false. This is ${describeType(type)}, so a Run that tests it fails.`;
    const hint = `Compare it with something, as in ${inline(OPERATORS.eq.skeleton)}.`;
    scope.diagnostics.warn('type_error', at, message, hint);
  }
  return expression;
}

function literal(value: string | number | boolean | null): Expression {
  return { op: 'literal', value };
}

function checkOperator(source: JsonObject, at: Place, scope: Scope): Typed {
  const keys = Object.keys(source);
  const [op] = keys;
  if (keys.length !== 1 || !isOneOf(OPERATOR_NAMES, op)) {
    const message = `An object in an expression must be an operator, with one member. This one has: ${list(keys)}.`;
    scope.diagnostics.error('expression_error', at, message, () => offerOperator(source, at));
    return FAULTY;
  }
  const expression = checkOperands(op, source[op], at, scope);
  if (expression) return { expression, type: 'boolean' };
  const wanted = OPERATORS[op].operands === 'pair' ? 'exactly two operands' : 'at least one operand';
  scope.diagnostics.error(
    'expression_error',
    at,
    `"${op}" takes an array of ${wanted}.`,
    `Write ${OPERATORS[op].form}.`,
  );
  return FAULTY;
}

function offerOperator(source: JsonObject, at: Place): Remedy | string {
  const keys = Object.keys(source);
  if (keys.length > 1 && keys.every((key) => isOneOf(OPERATOR_NAMES, key))) {
    return `Give each operator an object of its own, and join them: ${OPERATORS.and.form}.`;
  }
  const [key = ''] = keys;
  const isAlone = keys.length === 1;
  const opposite = OPPOSITES.get(key);
  if (opposite) {
    const hint = `Write {"not": ${OPERATORS[opposite].form}}.`;
    return isAlone ? { hint, repairs: [{ op: 'replace', value: { not: { [opposite]: source[key] } } }] } : hint;
  }
  const near = isArray(source[key]) ? closestNames(key, OPERATOR_NAMES) : [];
  const meant = OPERATOR_NAMES.filter((name) => near.includes(name));
  if (meant.length === 0) return `${EXPRESSIONS} To return several values, give each a key of "output".`;
  const hint = `Write ${meant.map((name) => OPERATORS[name].form).join(' or ')}.`;
  const path = pointerTo(child(at, key));
  return isAlone ? { hint, repairs: meant.map((to) => ({ op: 'rename', path, to })) } : hint;
}

function checkOperands(op: OperatorName, source: unknown, at: Place, scope: Scope): Expression | undefined {
  const inside = child(at, op);
  if (op === 'not') return { op, operand: checkCondition(source, inside, scope) };
  if (!isArray(source)) return undefined;
  if (op !== 'and' && op !== 'or') return source.length === 2 ? checkComparison(op, source, at, scope) : undefined;
  const operands = source.map((operand, index) => checkCondition(operand, child(inside, index), scope));
  const junction: Junction = { op, operands };
  checkTimeWindow(junction, at, scope);
  return operands.length > 0 ? junction : undefined;
}

function checkCondition(source: unknown, at: Place, scope: Scope): Expression {
  return expectBoolean(checkExpression(source, at, scope), at, scope);
}

function checkComparison(op: Comparison['op'], pair: readonly unknown[], at: Place, scope: Scope): Comparison {
  const [leftAt, rightAt] = [child(child(at, op), 0), child(child(at, op), 1)];
  const left = checkExpression(pair[0], leftAt, scope);
  const right = checkExpression(pair[1], rightAt, scope);
  if (left.expression.op === 'literal' && right.expression.op === 'literal') {
    if (typeof pair[0] === 'string') checkComparedText(pair[0], leftAt, scope);
    if (typeof pair[1] === 'string') checkComparedText(pair[1], rightAt, scope);
  }
  checkComparable(op, left.type, right.type, at, scope);
  checkTimeLiteral(left.expression, right.expression, leftAt, scope);
  checkTimeLiteral(right.expression, left.expression, rightAt, scope);
  return { op, left: left.expression, right: right.expression };
}

function checkComparable(op: Comparison['op'], a: ValueType, b: ValueType, at: Place, scope: Scope): void {
  if (a === 'unknown' || b === 'unknown') return;
  const ordered = (a === 'string' || a === 'number') && (b === 'string' || b === 'number');
  if (ordered ? a === b : op === 'eq' && describeType(a) === describeType(b)) return;
  const compares = `"${op}" compares ${describeType(a)} with ${describeType(b)}`;
  const record = [a, b].find((type) => typeof type === 'object');
  const hint = record
    ? `End the path with the key that you mean: ${list(Object.keys(record.properties))}.`
    : 'Compare like with like. A time is a string, such as "21:00"; a number or a boolean has no quotes.';
  if (op === 'eq' && !ordered) scope.diagnostics.warn('type_error', at, `${compares}, so it is never true.`, hint);
  else scope.diagnostics.error('type_error', at, `${compares}. It needs two numbers or two strings.`, hint);
}

import type { JsonObject } from '../../../protocol/json.ts';

export const OPERATOR_NAMES = ['gt', 'lt', 'eq', 'and', 'or', 'not'] as const;
export type OperatorName = (typeof OPERATOR_NAMES)[number];

/** An operator is an object with one member, and always gives a boolean. */
export interface Operator {
  /** What that member holds: an array of two expressions, an array of one or more, or one expression. */
  readonly operands: 'pair' | 'list' | 'one';
  /** How it is written, with letters for the operands. */
  readonly form: string;
  readonly description: string;
  /** A use that is valid anywhere. */
  readonly skeleton: JsonObject;
}

const late = { gt: ['$.world.time', '21:00'] };
const early = { lt: ['$.world.time', '06:00'] };
const empty = { eq: ['$.world.occupancy', 0] };

export const OPERATORS: Readonly<Record<OperatorName, Operator>> = {
  gt: {
    operands: 'pair',
    form: '{"gt": [a, b]}',
    description: 'True if `a` is greater than `b`. They are two numbers or two strings.',
    skeleton: late,
  },
  lt: {
    operands: 'pair',
    form: '{"lt": [a, b]}',
    description: 'True if `a` is less than `b`. They are two numbers or two strings.',
    skeleton: early,
  },
  eq: { operands: 'pair', form: '{"eq": [a, b]}', description: 'True if `a` equals `b`.', skeleton: empty },
  and: {
    operands: 'list',
    form: '{"and": [a, b, …]}',
    description: 'True if every operand is true. It stops at the first that is false.',
    skeleton: { and: [late, empty] },
  },
  or: {
    operands: 'list',
    form: '{"or": [a, b, …]}',
    description: 'True if any operand is true. It stops at the first that is.',
    skeleton: { or: [late, early] },
  },
  not: { operands: 'one', form: '{"not": a}', description: 'True if `a` is false.', skeleton: { not: empty } },
};

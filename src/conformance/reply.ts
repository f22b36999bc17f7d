import { REFUSAL_STATUSES } from '../protocol/constants.ts';
import { canonicalJson, isArray, isObject, isOneOf, jsonSize, type JsonObject } from '../protocol/json.ts';
import { appendPointer, valueAt } from '../protocol/pointer.ts';
import { isShape, shapeFaults, type ShapeName } from '../protocol/schema.ts';
import type { Shapes } from '../protocol/wire.ts';
import type { RecordedExchange } from './report.ts';

/** Keeps the objects of what should be an array of them. An absent array is an empty one (absent-equals-empty). */
export function objectsIn(value: unknown): JsonObject[] {
  return isArray(value) ? value.filter(isObject) : [];
}

/** Compares as JSON, whatever the order of members. */
export function isSame(a: unknown, b: unknown): boolean {
  return (a === undefined) === (b === undefined) && canonicalJson(a) === canonicalJson(b);
}

/** Points at the first place where two values differ. It goes into no value whose JSON is at most `whole` bytes. */
export function firstDifference(actual: unknown, expected: unknown, whole = 0, pointer = ''): string {
  const [a, b] = [valueAt(actual, pointer), valueAt(expected, pointer)];
  if (!(a instanceof Object && b instanceof Object) || jsonSize(b) <= whole) return pointer;
  const members = [...Object.keys(b), ...Object.keys(a)].map((key) => appendPointer(pointer, key));
  const differing = members.find((member) => !isSame(valueAt(actual, member), valueAt(expected, member)));
  return differing === undefined ? pointer : firstDifference(actual, expected, whole, differing);
}

/** Where a tool's answer is in its JSON-RPC message. */
export const BODY = '/result/structuredContent';

/** A response that may have any shape, so that one fault does not keep the other assertions from being judged. */
export class ObservedReply {
  readonly exchange: RecordedExchange;

  constructor(exchange: RecordedExchange) {
    this.exchange = exchange;
  }

  /** Reads from the whole JSON-RPC message. */
  inMessage(pointer: string): unknown {
    const value = valueAt(this.exchange.response, pointer);
    const isScalar = value !== undefined && !isObject(value) && !isArray(value);
    if (isScalar && !this.exchange.read.includes(pointer)) this.exchange.read.push(pointer);
    return value;
  }

  /** Reads from `structuredContent`. */
  at(pointer = ''): unknown {
    return this.inMessage(BODY + pointer);
  }

  /** Reads the objects of an array in `structuredContent`. */
  items(pointer: string): JsonObject[] {
    return objectsIn(this.at(pointer));
  }

  /** Reads one member from each item of an array in `structuredContent`. */
  each(pointer: string, member: string): unknown[] {
    const items = this.at(pointer);
    return isArray(items) ? items.map((_, index) => this.at(`${pointer}/${index}/${member}`)) : [];
  }

  /** The whole answer without its JSON-RPC envelope. */
  get answer(): unknown {
    return this.exchange.response?.result ?? this.exchange.response?.error;
  }

  /** Whether this is a Run whose execution began (II 3.6). */
  get hasStarted(): boolean {
    const status = this.at('/outcome/status');
    return typeof status === 'string' && !isOneOf(REFUSAL_STATUSES, status);
  }

  /** The error of either kind, if this is one. */
  get error(): unknown {
    if (this.inMessage('/result') === undefined) return this.inMessage('/error');
    return this.inMessage('/result/isError') === true ? (this.at('/error') ?? this.inMessage('/result')) : undefined;
  }

  /** Gives the answer that a setup depends on, or ends the trial. */
  need<Name extends ShapeName>(shape: Name): Shapes[Name] {
    const body = this.at();
    if (isShape(shape, body)) return body;
    const [fault] = shapeFaults(shape, body);
    const found = this.error === undefined ? `${fault?.path} ${fault?.message}`.trim() : JSON.stringify(this.error);
    throw new Error(`The setup needs a valid ${shape}, but the server gave a different answer: ${found}`);
  }
}

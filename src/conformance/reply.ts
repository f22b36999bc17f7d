import { isArray, isObject, type JsonObject } from '../protocol/json.ts';
import { valueAt } from '../protocol/pointer.ts';
import { isShape, shapeFaults, type ShapeName } from '../protocol/schema.ts';
import type { Shapes } from '../protocol/wire.ts';
import type { RecordedExchange } from './report.ts';

/** Keeps the objects of what should be an array of them. An absent array is an empty one (absent-equals-empty). */
export function objectsIn(value: unknown): JsonObject[] {
  return isArray(value) ? value.filter(isObject) : [];
}

const BODY = '/result/structuredContent';

/** A response that may have any shape, so that one fault does not keep the other assertions from being judged. */
export class Reply {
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
    throw new Error(`The setup needs a valid ${shape}, and the server answered otherwise: ${found}`);
  }
}

import { canonicalJson, isArray, isObject } from '../../protocol/json.ts';
import { appendPointer } from '../../protocol/pointer.ts';
import type { Mark } from '../rules/verdict.ts';

const MOST_SHOWN = 60;

/** A place in a message, and whatever stands there. It can be followed into any shape, and into none. */
export class LoggedValue {
  readonly value: unknown;
  readonly #above: LoggedValue | Omit<Mark, 'pointer'>;
  readonly #key: string | number;
  #json?: string;

  constructor(value: unknown, above: LoggedValue | Omit<Mark, 'pointer'>, key: string | number = '') {
    this.value = value;
    this.#above = above;
    this.#key = key;
  }

  /** Follows member names. */
  at(...keys: string[]): LoggedValue {
    return keys.reduce<LoggedValue>((field, key) => {
      const { value } = field;
      return new LoggedValue(isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined, field, key);
    }, this);
  }

  /** The items of an array. An absent array is an empty one (absent-equals-empty). */
  get items(): LoggedValue[] {
    return isArray(this.value) ? this.value.map((item, index) => new LoggedValue(item, this, index)) : [];
  }

  get keys(): string[] {
    return isObject(this.value) ? Object.keys(this.value) : [];
  }

  get exists(): boolean {
    return this.value !== undefined;
  }

  get text(): string | undefined {
    return typeof this.value === 'string' ? this.value : undefined;
  }

  /** A text that is equal for equal values, and empty for a missing one. */
  get json(): string {
    return (this.#json ??= this.exists ? canonicalJson(this.value) : '');
  }

  /** Tells whether this is an array with a value in it. */
  includes(value: unknown): boolean {
    return isArray(this.value) && this.value.includes(value);
  }

  /** The index of its exchange in the log. */
  get exchange(): number {
    return this.#above.exchange;
  }

  get mark(): Mark {
    if (!(this.#above instanceof LoggedValue)) return { ...this.#above, pointer: '' };
    const mark = this.#above.mark;
    return { ...mark, pointer: appendPointer(mark.pointer, this.#key) };
  }

  /** The value, short enough for a sentence. */
  toString(): string {
    const { value } = this;
    if (value === undefined) return 'missing';
    if (isArray(value) || isObject(value)) return isArray(value) ? 'an array' : 'an object';
    const isLong = typeof value === 'string' && value.length > MOST_SHOWN;
    return JSON.stringify(isLong ? `${value.slice(0, MOST_SHOWN)}…` : value);
  }
}

import { isArray, isObject } from '../protocol/json.ts';
import { valueAt } from '../protocol/pointer.ts';

/** Where in a result each placeholder finds its value. */
const SOURCES: Readonly<Record<string, readonly string[]>> = {
  $catalog_version: ['/catalog_version'],
  $run_id: ['/run_id', '/fired/0/run_id'],
  $ref: ['/ref', '/output/ref'],
  $next_cursor: ['/next_cursor'],
};

/** The values that only the engine knows, carried from one call of an example to the next. */
export class Placeholders {
  readonly #latest = new Map<string, string>();

  /** Takes note of the tokens and ids in a result. */
  learn(result: unknown): void {
    for (const [name, pointers] of Object.entries(SOURCES)) {
      const value = pointers.map((pointer) => valueAt(result, pointer)).find((found) => typeof found === 'string');
      if (value !== undefined) this.#latest.set(name, value);
    }
  }

  /** Puts the latest values in place of the placeholders in the members of an object. */
  fill(object: Readonly<Record<string, unknown>>): Record<string, unknown> {
    return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, this.#fillValue(value)]));
  }

  #fillValue(value: unknown): unknown {
    if (isArray(value)) return value.map((item) => this.#fillValue(item));
    if (isObject(value)) return this.fill(value);
    if (typeof value !== 'string' || !Object.hasOwn(SOURCES, value)) return value;
    const latest = this.#latest.get(value);
    if (latest === undefined) throw new Error(`No earlier call returned a value for "${value}".`);
    return latest;
  }
}

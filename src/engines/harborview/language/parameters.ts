import type { ValueSchema } from '../grammar/index.ts';

/** Tells whether a value has the type of a parameter, and lies in its range. */
export function fitsParameter(schema: ValueSchema, value: unknown): value is string | number | boolean {
  if (typeof value !== schema.type) return false;
  return typeof value !== 'number' || (value >= (schema.minimum ?? -Infinity) && value <= (schema.maximum ?? Infinity));
}

/** Says what a parameter takes: `a number from 0 to 100`. */
export function describeParameter({ type, minimum, maximum }: ValueSchema): string {
  return minimum === undefined ? `a ${type}` : `a ${type} from ${minimum} to ${maximum}`;
}

import type { JsonObject } from '../../../protocol/json.ts';
import { TIME_PATTERN } from '../grammar/index.ts';

export const STRING: JsonObject = { type: 'string' };
export const COUNT: JsonObject = { type: 'integer', minimum: 0 };
export const TIME: JsonObject = { type: 'string', pattern: TIME_PATTERN.source };

/** Describes an array. */
export function arrayOf(items: JsonObject): JsonObject {
  return { type: 'array', items };
}

/** Describes an object by the members that it always has, and those that it may have. */
export function objectOf(always: Record<string, JsonObject>, sometimes: Record<string, JsonObject> = {}): JsonObject {
  return { type: 'object', properties: { ...always, ...sometimes }, required: Object.keys(always) };
}

import { isArray, isObject, type JsonObject } from '../protocol/json.ts';
import { selfContained, shapeRef, type ShapeName } from '../protocol/schema.ts';
import { quoteAll } from '../protocol/suggest.ts';
import type { ArgumentSchema, ArgumentsSchema, Awaitable, OwnTool } from '../server/language.ts';

/** A tool: its entry in `tools/list`, and what answers a call. */
export interface Tool extends Pick<
  OwnTool,
  'name' | 'title' | 'description' | 'inputSchema' | 'results' | 'annotations'
> {
  readonly _meta?: JsonObject;
  call(args: JsonObject): Awaitable<object>;
}

/** The annotations of a tool that changes nothing (read-only-annotations). */
export const READ_ONLY = { readOnlyHint: true, openWorldHint: false };

/** Names the shapes that a tool returns on success. */
export function shapes(...names: ShapeName[]): JsonObject[] {
  return names.map(shapeRef);
}

/** Writes a tool's entry, with an `outputSchema` that admits request errors too (output-schema-union). */
export function listing({ call, results, ...entry }: Tool): JsonObject {
  return { ...entry, outputSchema: selfContained({ type: 'object', anyOf: [...results, shapeRef('RequestError')] }) };
}

const TYPES: Record<NonNullable<ArgumentSchema['type']>, (value: unknown) => boolean> = {
  string: (value) => typeof value === 'string',
  number: (value) => typeof value === 'number',
  integer: Number.isInteger,
  boolean: (value) => typeof value === 'boolean',
  object: isObject,
  array: isArray,
};

/** Finds the first structural fault of a call: the only kind that is a carrier error (III 4.6). */
export function structuralFault({ properties, required = [] }: ArgumentsSchema, args: JsonObject): string | undefined {
  const missing = required.find((name) => args[name] === undefined);
  if (missing) return `the argument "${missing}" is missing. ${properties[missing]?.description ?? ''}`;
  for (const [name, { type, enum: choices, minimum }] of Object.entries(properties)) {
    const value = args[name];
    if (value === undefined) continue;
    if (type && !TYPES[type](value)) return `"${name}" must be of type ${type}.`;
    if (choices && !choices.some((choice) => choice === value)) return `"${name}" must be one of ${quoteAll(choices)}.`;
    if (minimum !== undefined && Number(value) < minimum) return `"${name}" must be at least ${minimum}.`;
  }
  return undefined;
}

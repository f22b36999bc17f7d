import { isOneOf, type JsonObject } from '../../protocol/json.ts';
import { RESERVED_ARGUMENTS } from '../../protocol/run-options.ts';
import { selfContained, shapeRef, type ShapeName } from '../../protocol/schema.ts';
import type { Awaitable, OwnTool } from '../../server/language.ts';

/** A tool: its entry in `tools/list`, and what answers a call. */
export interface Tool extends Pick<OwnTool, 'name' | 'title' | 'description' | 'inputSchema' | 'results'> {
  readonly annotations: OwnTool['annotations'] | ((signal: AbortSignal) => Promise<OwnTool['annotations']>);
  readonly _meta?: JsonObject;
  /** Whether it is an Engine's own, whose options may well be empty. */
  readonly isOwn?: boolean;
  /** The untyped arguments in which a string is never JSON to be unwrapped. */
  readonly verbatim?: readonly string[];
  call(args: JsonObject, signal: AbortSignal): Awaitable<object>;
}

/** The annotations of a tool that changes nothing (read-only-annotations). */
export const READ_ONLY = { readOnlyHint: true, openWorldHint: false };

/** Names the shapes that a tool returns on success. */
export function shapes(...names: ShapeName[]): JsonObject[] {
  return names.map(shapeRef);
}

/** Some model APIs refuse a property with no `type`, or an array with no `items`. These say "anything" to them. */
const ANY_VALUE = { type: ['object', 'string', 'array', 'number', 'boolean', 'null'], items: {} };
/** A reserved member may have a type and no more (loop-schema-types-only). An array is let through all the same. */
const ANY_BUT_ARRAY = { type: ANY_VALUE.type.filter((type) => type !== 'array') };

/** Writes a tool's entry, with an `outputSchema` that admits request errors too (output-schema-union). */
export async function listing(tool: Tool, signal: AbortSignal): Promise<JsonObject> {
  const { name, title, description, inputSchema, results, annotations, _meta } = tool;
  const properties = Object.entries(inputSchema.properties).map(([member, schema]) => [
    member,
    schema.type ? schema : { ...(isOneOf(RESERVED_ARGUMENTS, member) ? ANY_BUT_ARRAY : ANY_VALUE), ...schema },
  ]);
  return {
    name,
    title,
    description,
    inputSchema: { ...inputSchema, properties: Object.fromEntries(properties) },
    annotations: typeof annotations === 'function' ? await annotations(signal) : annotations,
    ...(_meta && { _meta }),
    outputSchema: selfContained({ type: 'object', anyOf: [...results, shapeRef('RequestError')] }),
  };
}

import { isArray, isObject, type JsonObject } from '../protocol/json.ts';
import { requestError } from '../protocol/results.ts';
import { quoteAll } from '../protocol/suggest.ts';
import type { RequestError } from '../protocol/wire.ts';
import type { ArgumentSchema } from '../server/language.ts';
import { CarrierFault } from './messages.ts';
import { CARRIER_CODES } from './revisions.ts';
import type { Tool } from './tool.ts';

const TYPES: Record<NonNullable<ArgumentSchema['type']>, (value: unknown) => boolean> = {
  string: (value) => typeof value === 'string',
  number: (value) => typeof value === 'number',
  integer: Number.isInteger,
  boolean: (value) => typeof value === 'boolean',
  object: isObject,
  array: isArray,
};

/**
 * Reads the arguments of a call as real hosts send them. It throws for structural faults, the only kind that is a
 * carrier error (III 4.6), and names all of them at once.
 */
export function readArguments(tool: Tool, given: unknown): { args: JsonObject } | RequestError {
  const refuse = (faults: string): Error => new CarrierFault(CARRIER_CODES.invalidParams, `${tool.name}: ${faults}`);
  if (!isObject(given)) throw refuse('arguments must be an object.');
  const { properties, required = [] } = tool.inputSchema;
  const args = { ...given };
  const blank: string[] = [];
  const faults: string[] = [];
  let isStructural = false;

  for (const [name, schema] of Object.entries(properties)) {
    const value = given[name];
    const isRequired = required.includes(name);
    const fault = value === undefined ? isRequired && `is missing. ${schema.description}` : misfit(schema, value);
    isStructural ||= Boolean(fault);
    if (!isRequired && (value === null || (value === '' && !tool.isOwn))) blank.push(name);
    else if (fault) faults.push(`the argument "${name}" ${fault}`);
    else if (!schema.type && value !== undefined && !tool.verbatim?.includes(name)) args[name] = unwrap(value);
  }

  const unset = `${quoteAll(blank)} came as null or "". Leave out every option that you do not set.`;
  if (isStructural) throw refuse([...faults, ...(blank.length > 0 ? [unset] : [])].join(' '));
  // Alone, an untyped member earns its own diagnostic (context-reaches-validation), and an empty search finds all.
  const isTyped = (name: string): boolean => name !== 'q' && properties[name]?.type !== undefined;
  const isFilled = !tool.isOwn && (blank.length > 1 || blank.some(isTyped));
  return isFilled ? requestError('invalid_request', unset) : { args };
}

function misfit({ type, enum: choices, minimum }: ArgumentSchema, value: unknown): string | undefined {
  if (type && !TYPES[type](value)) return `must be of type ${type}.`;
  if (choices && !choices.some((choice) => choice === value)) return `must be one of ${quoteAll(choices)}.`;
  if (minimum !== undefined && Number(value) < minimum) return `must be at least ${minimum}.`;
  return undefined;
}

/** Some hosts send an object or an array as a string of JSON, where the schema allows a string too. */
function unwrap(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

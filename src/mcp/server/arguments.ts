import { isBlank, leaveOut, unwrap } from '../../protocol/host-habits.ts';
import { isArray, isObject, type JsonObject } from '../../protocol/json.ts';
import { numberFault } from '../../protocol/numbers.ts';
import { requestError } from '../../protocol/results.ts';
import { quoteAll } from '../../protocol/suggest.ts';
import type { RequestError } from '../../protocol/wire.ts';
import type { ArgumentSchema, ArgumentsSchema } from '../../server/language.ts';
import { CarrierFault } from './messages.ts';
import { CARRIER_CODES } from '../revisions.ts';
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
  const blank = Object.keys(properties).filter((name) => !required.includes(name) && isBlank(given[name]));

  const faults = structuralFaults(tool.inputSchema, given);
  if (faults.length > 0) {
    const others = faults.filter(({ name }) => !blank.includes(name));
    const sentences = others.map(({ name, fault }) => `the argument "${name}" ${fault}`);
    throw refuse([...sentences, ...(blank.length > 0 ? [leaveOut(blank)] : [])].join(' '));
  }
  // Alone, an untyped member earns its own diagnostic (context-reaches-validation), and an empty search finds all.
  const isTyped = (name: string): boolean => name !== 'q' && properties[name]?.type !== undefined;
  if (!tool.isOwn && (blank.length > 1 || blank.some(isTyped))) return requestError('invalid_request', leaveOut(blank));

  const args = { ...given };
  for (const [name, { type }] of Object.entries(properties)) {
    if (!type && name in given && !tool.verbatim?.includes(name)) args[name] = unwrap(given[name]);
  }
  // The core looks at a program, an input and a context itself.
  const inexact = tool.isOwn && numberFault(args);
  return inexact ? requestError('invalid_request', inexact) : { args };
}

function structuralFaults(
  { properties, required = [] }: ArgumentsSchema,
  given: JsonObject,
): { name: string; fault: string }[] {
  return Object.entries(properties).flatMap(([name, schema]) => {
    const value = given[name];
    const fault =
      value === undefined ? required.includes(name) && `is missing. ${schema.description}` : misfit(schema, value);
    return fault ? { name, fault } : [];
  });
}

function misfit({ type, enum: choices, minimum }: ArgumentSchema, value: unknown): string | undefined {
  if (type && !TYPES[type](value)) return `must be of type ${type}.`;
  if (choices && !choices.some((choice) => choice === value)) return `must be one of ${quoteAll(choices)}.`;
  if (minimum !== undefined && Number(value) < minimum) return `must be at least ${minimum}.`;
  return undefined;
}

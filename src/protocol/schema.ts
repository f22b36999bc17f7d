import { Validator, type OutputUnit } from '@cfworker/json-schema';
import schemaFile from '../../schemas/1.1/pilotage.schema.json' with { type: 'json' };
import { isArray, isObject, type JsonObject } from './json.ts';
import type { Shapes } from './wire.ts';

/** A name under `$defs` in the schema file. */
export type ShapeName = keyof Shapes;

/** One place where a value breaks a schema. */
export interface SchemaFault {
  /** A JSON Pointer into the value. */
  readonly path: string;
  readonly message: string;
}

const DEFINITIONS: JsonObject = schemaFile.$defs;
const REF_PREFIX = '#/$defs/';

/** Tells whether the schema file defines a shape of this name. */
export function isShapeName(name: string): name is ShapeName {
  return Object.hasOwn(DEFINITIONS, name);
}

/** Refers to a shape from a schema that `selfContained` will complete. */
export function shapeRef(name: ShapeName): JsonObject {
  return { $ref: REF_PREFIX + name };
}

/** Copies a schema and gives it every shape that it refers to, without their descriptions. */
export function selfContained(schema: JsonObject): JsonObject {
  const $defs: JsonObject = {};
  const copy = (node: unknown, bare: boolean): unknown => {
    if (isArray(node)) return node.map((item) => copy(item, bare));
    return isObject(node) ? copyObject(node, bare) : node;
  };
  const copyObject = (node: JsonObject, bare: boolean): JsonObject => {
    const name = typeof node.$ref === 'string' ? node.$ref.slice(REF_PREFIX.length) : '';
    if (isShapeName(name) && !(name in $defs)) $defs[name] = copy(DEFINITIONS[name], true);
    const kept = Object.entries(node).filter(([key, value]) => !(bare && key === 'description' && !isObject(value)));
    return Object.fromEntries(kept.map(([key, value]) => [key, copy(value, bare)]));
  };
  return { ...copyObject(schema, false), $defs };
}

interface Compiled {
  readonly validator: Validator;
  /** Whether the schema names a lone surrogate. The validator cannot take one, so both it and values are escaped. */
  readonly isEscaped: boolean;
}

const validators = new WeakMap<JsonObject, Compiled>();

const escapeSurrogates = (json: string): string =>
  json.replace(/\\(?:\\|u(d[89a-f]..))/g, (whole, unit?: string) => (unit ? `\uffff${unit}` : whole));

const restoreSurrogates = (text: string): string =>
  text.replace(/\uffff(d[89a-f]..)/g, (_whole, unit: string) => String.fromCharCode(parseInt(unit, 16)));

/** The validator writes on the schema that it is given, so it gets a copy. */
function compile(schema: JsonObject): Compiled {
  const text = JSON.stringify(schema);
  const escaped = escapeSurrogates(text);
  const compiled = { validator: new Validator(JSON.parse(escaped), '2020-12', false), isEscaped: escaped !== text };
  validators.set(schema, compiled);
  return compiled;
}

/** Checks a value against any JSON Schema 2020-12, and lists the innermost faults. */
export function schemaFaults(schema: JsonObject, value: unknown): SchemaFault[] {
  if (value === undefined) return [{ path: '', message: 'The value is missing.' }];
  const { validator, isEscaped } = validators.get(schema) ?? compile(schema);
  try {
    if (!isEscaped) return innermost(validator.validate(value).errors);
    const faults = innermost(validator.validate(JSON.parse(escapeSurrogates(JSON.stringify(value)))).errors);
    return faults.map(({ path, message }) => ({ path: restoreSurrogates(path), message: restoreSurrogates(message) }));
  } catch (error) {
    // It puts member names into URIs, which a lone surrogate cannot enter.
    if (error instanceof URIError) return [{ path: '', message: 'A member name is not well-formed Unicode.' }];
    throw error;
  }
}

const WRAPPERS = new Set(['$ref', 'properties', 'items', 'allOf', 'if', 'additionalProperties']);

function innermost(errors: readonly OutputUnit[]): SchemaFault[] {
  const leaves = errors.filter(({ keyword }) => !WRAPPERS.has(keyword));
  return (leaves.length > 0 ? leaves : errors).map(({ instanceLocation, keyword, error }) => ({
    path: decodeURI(instanceLocation.slice(1)),
    message: keyword === 'false' ? 'This member is not allowed.' : error,
  }));
}

const shapeSchemas = new Map<ShapeName, JsonObject>();

/** Checks a value against one shape of the schema file. */
export function shapeFaults(name: ShapeName, value: unknown): SchemaFault[] {
  const schema = shapeSchemas.get(name) ?? selfContained(shapeRef(name));
  shapeSchemas.set(name, schema);
  return schemaFaults(schema, value);
}

/** Tells whether a value has one shape of the schema file. */
export function isShape<Name extends ShapeName>(name: Name, value: unknown): value is Shapes[Name] {
  return shapeFaults(name, value).length === 0;
}

// Checks a value against a schema that a server wrote, without ever giving one of its patterns to JavaScript's matcher.
import { format } from '@cfworker/json-schema';
import { isArray, isObject, type JsonObject } from '../../protocol/json.ts';
import { schemaFaults, type SchemaFault } from '../../protocol/schema.ts';
import { compilePattern } from './pattern.ts';

/** The keywords whose members are names, and those whose values are data. Neither holds keywords. */
const NAMING = ['properties', 'patternProperties', '$defs', 'definitions', 'dependentSchemas', 'dependencies'];
const DATA = ['const', 'enum', 'default', 'examples'];
const FORMAT_PREFIX = 'pilotage-pattern-';

/** A schema in which each `pattern` has become a format, which the validator lets its user define. */
interface Tamed {
  readonly schema: JsonObject;
  readonly formats: Readonly<Record<string, (text: string) => boolean>>;
  /** It was made for the member names of one value. */
  readonly isForOneValue: boolean;
}

function namesIn(value: unknown, names = new Set<string>()): Set<string> {
  if (isObject(value)) for (const name of Object.keys(value)) names.add(name);
  if (isObject(value) || isArray(value)) for (const inner of Object.values(value)) namesIn(inner, names);
  return names;
}

/** Writes a pattern that matches just some names. The index keeps two such patterns apart. */
function spelledOut(names: readonly string[], index: number): string {
  const choices = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  return `^(?:${[`[]${index}`, ...choices].join('|')})$`;
}

function tame(schema: JsonObject, value: unknown): Tamed {
  const formats: Record<string, (text: string) => boolean> = {};
  let patterns = 0;
  let names: string[] | undefined;

  const copy = (node: unknown): unknown => (isArray(node) ? node.map(copy) : isObject(node) ? copyObject(node) : node);

  function copyNamed(keyword: string, members: JsonObject): JsonObject {
    const spell = (pattern: string, index: number): string =>
      spelledOut((names ??= [...namesIn(value)]).filter(compilePattern(pattern)), index);
    return Object.fromEntries(
      Object.entries(members).map(([name, inner], index) => [
        keyword === 'patternProperties' ? spell(name, index) : name,
        copy(inner),
      ]),
    );
  }

  // A `format` asserts nothing, and some of the validator's own formats backtrack too.
  function copyObject({ pattern, format: _, ...rest }: JsonObject): JsonObject {
    const entries = Object.entries(rest).map(([keyword, inner]): [string, unknown] => {
      if (DATA.includes(keyword)) return [keyword, inner];
      return [keyword, NAMING.includes(keyword) && isObject(inner) ? copyNamed(keyword, inner) : copy(inner)];
    });
    if (typeof pattern !== 'string') return Object.fromEntries(entries);
    const name = FORMAT_PREFIX + patterns++;
    let test: ((text: string) => boolean) | undefined;
    formats[name] = (text) => (test ??= compilePattern(pattern))(text);
    return { ...Object.fromEntries(entries), format: name };
  }

  return { schema: copyObject(schema), formats, isForOneValue: names !== undefined };
}

const tamed = new WeakMap<JsonObject, Tamed>();

/** Lists the faults of a value. Throws if the schema cannot be used, or a pattern cannot be decided in good time. */
export function foreignSchemaFaults(schema: JsonObject, value: unknown): SchemaFault[] {
  const own = tamed.get(schema) ?? tame(schema, value);
  if (!own.isForOneValue) tamed.set(schema, own);
  Object.assign(format, own.formats);
  return schemaFaults(own.schema, value).map((fault) =>
    fault.message.includes(FORMAT_PREFIX) ? { ...fault, message: 'String does not match pattern.' } : fault,
  );
}

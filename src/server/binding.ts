import { isArray, isObject, type JsonObject } from '../protocol/json.ts';
import { appendPointer } from '../protocol/pointer.ts';
import { schemaFaults } from '../protocol/schema.ts';
import { quote } from '../protocol/suggest.ts';
import type { Diagnostic } from '../protocol/wire.ts';
import type { Declaration, Language, RunRequest } from './language.ts';
import type { PromotedProgram } from './promotions.ts';

function diagnostic(code: string, path: string, message: string, hint: string): Diagnostic {
  return { severity: 'error', code, path, message, hint };
}

function misfits(code: string, schema: JsonObject, value: unknown, hint: string): Diagnostic[] {
  return schemaFaults(schema, value).map(({ path, message }) => diagnostic(code, path, message, hint));
}

/** Checks `context` against the declaration (context-required, context-undeclared-rejected). */
export function checkContext({ name, context_schema }: Declaration, context: unknown): Diagnostic[] {
  if (!context_schema) {
    if (context === undefined) return [];
    return [diagnostic('context_binding', '', `${name} takes no context.`, 'Leave out the "context" argument.')];
  }
  const hint = `Send a "context" ${describeSchema(context_schema)}.`;
  if (context === undefined) return [diagnostic('context_binding', '', `${name} needs a context.`, hint)];
  return misfits('context_binding', context_schema, context, hint).map((found) => {
    const [member, schema] = membersOf(context_schema).find(([key]) => appendPointer('', key) === found.path) ?? [];
    const wanted = describeValue(schema);
    // The validator calls the value an "instance".
    if (member === undefined || !wanted)
      return { ...found, message: found.message.replace(/^Instance/, found.path ? 'The value' : 'The context') };
    return {
      ...found,
      message: `The value of ${quote(member)} in the context is not allowed.`,
      hint: `Give ${wanted}.`,
    };
  });
}

function membersOf({ properties }: JsonObject): [string, unknown][] {
  return isObject(properties) ? Object.entries(properties) : [];
}

/** Tells a schema that asks for nothing beyond some keywords. */
function usesOnly(schema: JsonObject, ...keywords: string[]): boolean {
  return Object.keys(schema).every((key) => ['title', 'description', ...keywords].includes(key));
}

/** Says in words what a schema allows, if that is a list of values or one plain type. */
function describeValue(schema: unknown): string | undefined {
  if (!isObject(schema) || !usesOnly(schema, 'type', 'enum')) return undefined;
  if (isArray(schema.enum)) return schema.enum.map((value) => JSON.stringify(value)).join(' or ');
  return ['string', 'number', 'boolean'].includes(String(schema.type)) ? `a ${String(schema.type)}` : undefined;
}

/** Says in words what an object must have. A schema that words would not state in full is given as it is. */
function describeSchema(schema: JsonObject): string {
  const required = isArray(schema.required) ? schema.required : [];
  const members = membersOf(schema).map(([name, member]) => {
    const wanted = required.includes(name) ? describeValue(member) : undefined;
    return wanted && `whose ${quote(name)} is ${wanted}`;
  });
  const isPlain = usesOnly(schema, 'type', 'properties', 'required') && members.length === required.length;
  return isPlain && members.length > 0 && members.every(Boolean)
    ? `object ${members.join(', and ')}`
    : `that fits ${JSON.stringify(schema)}`;
}

/** Checks `input` by the Language's convention, and for a ref against its entry too (II 6.5.5). */
export function checkInput(
  language: Language,
  program: unknown,
  request: RunRequest,
  promoted?: PromotedProgram,
): readonly Diagnostic[] {
  const own = language.bind?.(program, request) ?? [];
  if (own.length > 0) return own;
  const schema = promoted?.entry.input_schema;
  if (schema) {
    const hint = 'Send an "input" that fits the input_schema of the catalog entry.';
    return misfits('input_binding', schema, request.input ?? {}, hint);
  }
  if (language.bind || request.input === undefined) return [];
  const message = `Programs of ${language.declaration.name} take no input.`;
  return [diagnostic('input_binding', '', message, 'Leave out the "input" argument.')];
}

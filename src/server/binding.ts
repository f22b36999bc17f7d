import type { JsonObject } from '../protocol/json.ts';
import { schemaFaults } from '../protocol/schema.ts';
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
  const hint = `Send a "context" that fits ${JSON.stringify(context_schema)}.`;
  if (context === undefined) return [diagnostic('context_binding', '', `${name} needs a context.`, hint)];
  return misfits('context_binding', context_schema, context, hint);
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

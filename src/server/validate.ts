import { hasErrors, isRequestError } from '../protocol/results.ts';
import type { Diagnostic, RequestError, ValidateResponse } from '../protocol/wire.ts';
import { checkContext } from './binding.ts';
import { boundsRefusal, copyAnswer } from './bounds.ts';
import type { Call, Validation } from './language.ts';
import type { Runtime } from './runtime.ts';
import { pause } from './pause.ts';
import type { Task } from './task.ts';

/** The diagnostics of a program and its context. `program` is set if they are valid. */
export interface CheckedProgram {
  readonly source: unknown;
  readonly diagnostics: Diagnostic[];
  readonly program?: unknown;
}

/** Undoes a host's wrapping of a program argument. */
export function decode({ language }: Runtime, sent: unknown): unknown {
  return language.decode ? language.decode(sent) : sent;
}

/** Checks a decoded program. Validate and execute both come here, so they cannot disagree (execute-revalidates). */
export async function checkProgram(
  runtime: Runtime,
  source: unknown,
  context: unknown,
  call: Call,
  task: Task,
): Promise<CheckedProgram | RequestError> {
  const { language, declaration, environment } = runtime;
  const refusal =
    boundsRefusal('program', source, environment.limits) ?? boundsRefusal('context', context, environment.limits);
  if (refusal) return refusal;

  const onContext = checkContext(declaration, context);
  const checked = await task.wait(
    language.check(source, onContext.length === 0 ? { ...call, context } : call),
    environment.limits.runMs,
  );
  if (isRequestError(checked)) return copyAnswer(checked, environment.limits);
  await pause();

  const diagnostics = [...withinClosedSet(runtime, checked.diagnostics), ...onContext];
  if (hasErrors(diagnostics)) return { source, diagnostics };
  if (checked.program === undefined)
    throw new Error(
      `check() of ${declaration.name} returned neither an error nor a program. It must return the program when it finds no error.`,
    );
  return { source, diagnostics, program: checked.program };
}

/** Files a diagnostic with an unlisted code under the catch-all (diagnostic-code-closed, constraint-fallback). */
export function withinClosedSet({ declaration }: Runtime, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.map((found) =>
    declaration.codes.includes(found.code) ? found : { ...found, code: 'constraint' },
  );
}

/** Validates a program against the current catalog, and previews it if it is valid (II 6.4). */
export async function validate(
  runtime: Runtime,
  sent: unknown,
  context: unknown,
  task: Task,
): Promise<Validation | RequestError> {
  const { language } = runtime;
  const call = await runtime.call(task);
  const found = await checkProgram(runtime, decode(runtime, sent), context, call, task);
  if (isRequestError(found)) return found;

  const { source, diagnostics, program } = found;
  const response: ValidateResponse = { valid: program !== undefined, diagnostics };
  if (runtime.declares('catalog')) response.catalog_version = call.catalog.version;
  if (response.valid && runtime.declares('plan')) {
    response.plan = language.plan?.(program, { ...call, context });
  } else if (response.valid && runtime.declares('catalog') && language.references) {
    response.references = [...language.references(program, { ...call, context })];
  }
  const copy = copyAnswer(response, runtime.environment.limits);
  return isRequestError(copy) ? copy : { response: copy, source, context, program };
}

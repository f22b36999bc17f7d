import type { JsonObject } from '../protocol/json.ts';
import { failure, hasErrors, isRequestError, requestError } from '../protocol/results.ts';
import type { Diagnostic, ExecuteResponse, ExecuteToolOutput } from '../protocol/wire.ts';
import { checkContext, checkInput } from './binding.ts';
import { boundsRefusal, copyAnswer } from './bounds.ts';
import { holdsRoles } from './caller.ts';
import { checkRequest, noSuchRef, type CheckedRequest } from './execute-request.ts';
import type { Call, RunRequest } from './language.ts';
import { readBody, type PromotedProgram } from './promotions.ts';
import { run } from './run.ts';
import type { Runtime } from './runtime.ts';
import type { Task } from './task.ts';
import { checkProgram, withinClosedSet } from './validate.ts';

/** A Run on its way through the stages. Stage 3 supplies `program`. */
export interface Attempt {
  readonly runtime: Runtime;
  readonly asked: CheckedRequest;
  readonly task: Task;
  readonly call: Call;
  readonly request: RunRequest;
  readonly runId: string;
  program?: unknown;
}

/** Takes the five stages of II 6.5.2 in order. The first that answers decides (execute-processing-order). */
export async function execute(runtime: Runtime, args: JsonObject, task: Task): Promise<ExecuteToolOutput> {
  const { declaration, promotions, environment } = runtime;
  if (!runtime.declares('execute')) {
    return requestError('invalid_request', `${declaration.name} does not declare execute.`);
  }
  await promotions.refresh().catch((error: unknown) => {
    // A replay of a record that this process still holds needs nothing from the store.
    const repeat = checkRequest(runtime, args);
    if (isRequestError(repeat) || !runtime.runs.holds(repeat)) throw error;
  });
  const asked = checkRequest(runtime, args);
  if (isRequestError(asked)) return asked;
  const answer = await carryOut(runtime, asked, task);
  await promotions.save().catch(environment.onError);
  return answer;
}

/** Takes a well-formed request through a replay, or through stages 2 to 5. */
export async function carryOut(runtime: Runtime, asked: CheckedRequest, task: Task): Promise<ExecuteToolOutput> {
  const { runs, environment } = runtime;
  const early = (await runs.replay(asked, task)) ?? runs.refusal(asked);
  if (early) return early;

  const call = await runtime.call(task);
  if (asked.promoted && !call.catalog.get(asked.promoted.entry.id)) return noSuchRef(runtime);
  const { source, input, context, mode, testRun, testArguments, origin } = asked;
  const request = {
    ...call,
    source,
    input,
    context,
    mode,
    testRun,
    testArguments,
    origin,
    ref: asked.promoted?.entry.id,
  };
  // With a store, the id is all that an anonymous Session needs to fetch a Run, so it must be beyond guessing.
  const runId = `run_${environment.randomHex(runs.isShared ? 24 : 12)}`;
  const attempt: Attempt = { runtime, asked, task, call, request, runId };
  const refusal = checkDrift(attempt) ?? (await revalidate(attempt)) ?? bind(attempt);
  // A twin in another process may have run meanwhile, and be the very cause of the refusal.
  if (refusal) return (await runs.replay(asked, task)) ?? copyAnswer(refusal, environment.limits);
  return run(attempt, () => checkDriftAgain(attempt));
}

/** Checking a program and claiming its key take time, in which a catalog that others share can change. */
async function checkDriftAgain(attempt: Attempt): Promise<ExecuteToolOutput | undefined> {
  const { runtime, asked, task } = attempt;
  return asked.expectedVersion === undefined ? undefined : checkDrift({ ...attempt, call: await runtime.call(task) });
}

function checkDrift({ asked, call, runId }: Attempt): ExecuteToolOutput | undefined {
  if (asked.expectedVersion === undefined || asked.expectedVersion === call.catalog.version) return undefined;
  return { run_id: runId, outcome: failure('catalog_drift', 'catalog version mismatch') };
}

async function revalidate(attempt: Attempt): Promise<ExecuteToolOutput | undefined> {
  const { runtime, asked, call, task, runId } = attempt;
  if (asked.promoted) return compareBaseline(attempt, asked.promoted);
  const found = await checkProgram(runtime, asked.source, asked.context, call, task);
  if (isRequestError(found)) return found;
  attempt.program = found.program;
  return refuseIfInvalid(runId, found.diagnostics);
}

async function compareBaseline(attempt: Attempt, promoted: PromotedProgram): Promise<ExecuteToolOutput | undefined> {
  const { runtime, call, runId } = attempt;
  const refuse = (cause: string): ExecuteToolOutput => ({
    run_id: runId,
    outcome: failure('promotion_drift', `${cause}. Promote the program again, or send it inline.`),
  });
  const driftedOn = runtime.promotions.findDrift(promoted, call.catalog);
  if (driftedOn !== undefined) {
    return refuse(
      `"${driftedOn}" has changed or been removed since this program was promoted, so this ref will not run again`,
    );
  }
  // What was checked under a role that has since been lost is checked again (caller-authority).
  const checked = holdsRoles(call.caller, promoted.roles) ? promoted.program : undefined;
  attempt.program = checked ?? (await rebuild(attempt, promoted));
  return attempt.program === undefined
    ? refuse('The meaning of this program has changed since it was promoted')
    : undefined;
}

/**
 * Makes the typed form of a program that was promoted elsewhere. It must use the very entries of its baseline
 * (containment), so where the catalog has grown since, it is shown only those.
 */
async function rebuild({ runtime, call, task }: Attempt, promoted: PromotedProgram): Promise<unknown> {
  const ids = new Set(promoted.baseline.map(([id]) => id));
  const narrowed = {
    version: call.catalog.version,
    entries: call.catalog.entries.filter(({ id }) => ids.has(id)),
    get: (id: string) => (ids.has(id) ? call.catalog.get(id) : undefined),
  };
  for (const catalog of [call.catalog, narrowed]) {
    const { source, context } = readBody(promoted);
    const found = await checkProgram(runtime, source, context, { ...call, catalog }, task);
    if (isRequestError(found) || found.program === undefined) continue;
    const used = new Set(runtime.language.references?.(found.program, { ...call, catalog }));
    if (used.size === ids.size && [...used].every((id) => ids.has(id))) return found.program;
  }
  return undefined;
}

function bind({ runtime, asked, request, runId, program }: Attempt): ExecuteToolOutput | undefined {
  const { language, declaration, environment } = runtime;
  const refusal =
    boundsRefusal('input', asked.input, environment.limits) ??
    boundsRefusal('context', asked.context, environment.limits);
  if (refusal) return refusal;
  // An inline program's context was checked in stage 3.
  const onContext = asked.promoted ? checkContext(declaration, asked.context) : [];
  const checked = onContext.length === 0 ? request : { ...request, context: undefined };
  const onInput = withinClosedSet(runtime, checkInput(language, program, checked, asked.promoted));
  return refuseIfInvalid(runId, [...onInput, ...onContext]);
}

function refuseIfInvalid(runId: string, diagnostics: Diagnostic[]): ExecuteResponse | undefined {
  if (!hasErrors(diagnostics)) return undefined;
  const outcome = failure('validation_error', 'Nothing ran. The diagnostics say what to change.');
  return { run_id: runId, outcome, diagnostics };
}

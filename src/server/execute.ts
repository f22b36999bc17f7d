import { jsonSize, type JsonObject } from '../protocol/json.ts';
import { failure, hasErrors, isRequestError } from '../protocol/results.ts';
import type { Diagnostic, ExecuteResponse, RequestError, Trace } from '../protocol/wire.ts';
import { contextFindings, inputFindings } from './binding.ts';
import { boundsRefusal } from './bounds.ts';
import { checkRequest, type Order } from './execute-request.ts';
import type { RunRequest, RunResult } from './language.ts';
import { findDrift } from './promotions.ts';
import { traceAtLevel, TraceRecorder } from './recorder.ts';
import type { Runtime } from './runtime.ts';
import { judge, withinClosedSet } from './validate.ts';

type Answer = ExecuteResponse | RequestError;

/** A Run on its way through the stages. Stage 3 supplies `program`. */
interface Attempt {
  readonly runtime: Runtime;
  readonly order: Order;
  readonly request: RunRequest;
  readonly runId: string;
  program?: unknown;
}

/** Takes the five stages of II 6.5.2 in order. The first that answers decides (execute-processing-order). */
export async function execute(runtime: Runtime, args: JsonObject): Promise<Answer> {
  const order = checkRequest(runtime, args);
  return isRequestError(order) ? order : carryOut(runtime, order);
}

/** Takes a well-formed request through a replay, or through stages 2 to 5. */
export async function carryOut(runtime: Runtime, order: Order): Promise<Answer> {
  const first = order.replay && runtime.runs.findReplay(order.replay.key);
  if (first) return first.response;
  const noRoom = runtime.runs.refusal({
    record: order.keep,
    key: order.replay !== undefined,
    byEngine: order.origin === 'engine',
  });
  if (noRoom) return noRoom;

  const { source, input, context, mode, testRun, origin } = order;
  const request = { ...runtime.call(), source, input, context, mode, testRun, origin, ref: order.promoted?.entry.id };
  const attempt: Attempt = { runtime, order, request, runId: `run_${runtime.environment.randomHex(12)}` };
  return checkDrift(attempt) ?? (await revalidate(attempt)) ?? bind(attempt) ?? run(attempt);
}

function checkDrift({ order, request, runId }: Attempt): Answer | undefined {
  if (order.expectedVersion === undefined || order.expectedVersion === request.catalog.version) return undefined;
  return { run_id: runId, outcome: failure('catalog_drift', 'catalog version mismatch') };
}

async function revalidate(attempt: Attempt): Promise<Answer | undefined> {
  const { runtime, order, request, runId } = attempt;
  if (order.promoted) {
    const driftedOn = findDrift(order.promoted, request.catalog);
    attempt.program = order.promoted.program;
    if (driftedOn === undefined) return undefined;
    const error = `"${driftedOn}" has changed or gone since this program was promoted. This ref will not run again: promote the program anew, or send it inline.`;
    return { run_id: runId, outcome: failure('promotion_drift', error) };
  }
  const verdict = await judge(runtime, order.source, order.context, {
    caller: request.caller,
    catalog: request.catalog,
  });
  if (isRequestError(verdict)) return verdict;
  attempt.program = verdict.program;
  return refuseIfInvalid(runId, verdict.diagnostics);
}

function bind({ runtime, order, request, runId, program }: Attempt): Answer | undefined {
  const { language, declaration, environment } = runtime;
  const refusal =
    boundsRefusal('input', order.input, environment.limits) ??
    boundsRefusal('context', order.context, environment.limits);
  if (refusal) return refusal;
  // An inline program's context was checked in stage 3.
  const onContext = order.promoted ? contextFindings(declaration, order.context) : [];
  const checked = onContext.length === 0 ? request : { ...request, context: undefined };
  const onInput = withinClosedSet(runtime, inputFindings(language, program, checked, order.promoted));
  return refuseIfInvalid(runId, [...onInput, ...onContext]);
}

function refuseIfInvalid(runId: string, diagnostics: Diagnostic[]): ExecuteResponse | undefined {
  if (!hasErrors(diagnostics)) return undefined;
  const outcome = failure('validation_error', 'Nothing ran. The diagnostics say what to change.');
  return { run_id: runId, outcome, diagnostics };
}

async function run(attempt: Attempt): Promise<Answer> {
  const { runtime, order, runId } = attempt;
  const recorder = new TraceRecorder(runtime.environment);
  const result = await runGuarded(attempt, recorder);
  if (isRequestError(result)) return result;

  const { outcome, output } = result;
  const head = { run_id: runId, outcome, ...(outcome.ok && output !== undefined && { output }) };
  const full: Trace = { run_id: runId, level: 'full', steps: recorder.steps };
  // The record is at the ceiling whatever level was asked for (store-independent-of-level).
  const trace = traceAtLevel(full, runtime.declaration.trace ?? 'summary');
  const response = order.level === 'none' ? head : { ...head, trace: traceAtLevel(trace, order.level) };

  const bytes = recorder.bytes + jsonSize(head);
  if (order.keep) runtime.runs.keep({ ...head, trace }, bytes);
  if (order.replay) {
    runtime.runs.keepReplay(order.replay.key, { identity: order.replay.identity, response }, order.keep ? 0 : bytes);
  }
  return response;
}

/** Once a Run has begun, even a crash is an outcome with the trace so far (partial-failure-response). */
async function runGuarded(
  { runtime, request, program }: Attempt,
  recorder: TraceRecorder,
): Promise<RunResult | RequestError> {
  try {
    const result = await runtime.language.run?.(program, request, recorder);
    if (!result) throw new Error(`run() of ${runtime.declaration.name} gave no result.`);
    return result;
  } catch (error) {
    runtime.environment.onError(error);
    const { entries } = request.catalog;
    const isReadOnly = entries.length > 0 && entries.every((entry) => entry.risk_hints.readOnly);
    const status = isReadOnly && request.mode === 'immediate' ? 'error' : 'partial';
    return { outcome: failure(status, 'The Engine failed during this Run. The trace shows how far it came.') };
  }
}

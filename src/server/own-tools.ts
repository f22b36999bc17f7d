import { canonicalJson, type JsonObject } from '../protocol/json.ts';
import { isRequestError } from '../protocol/results.ts';
import { aggregateRisk } from '../protocol/risk.ts';
import type { CatalogEntry, RequestError } from '../protocol/wire.ts';
import { copyAnswer } from './bounds.ts';
import { selectRunnable, type CheckedRequest } from './execute-request.ts';
import { carryOut } from './execute.ts';
import type { Core, OwnTool, Promotion, Validation } from './language.ts';
import type { Runtime } from './runtime.ts';
import { pause } from './pause.ts';
import { Task } from './task.ts';
import { decode, validate } from './validate.ts';

/** Calls a tool of the engine's own. If it does not succeed, the Runs that it started leave nothing behind. */
export async function callOwnTool(runtime: Runtime, tool: OwnTool, args: JsonObject, task: Task): Promise<object> {
  const { environment, promotions, catalog, runs } = runtime;
  const started: string[] = [];

  /** Each piece of work has the time limit to itself, and ends with the request. */
  async function inTurn<Result>(work: (part: Task) => Promise<Result>): Promise<Result> {
    await pause();
    task.signal.throwIfAborted();
    const part = new Task();
    return part.under(task.signal, () => work(part));
  }
  async function start(given: Pick<CheckedRequest, 'source' | 'promoted' | 'input' | 'context'>) {
    const keep = runtime.declaration.retention !== 'none';
    const asked: CheckedRequest = {
      ...given,
      mode: 'immediate',
      testRun: false,
      origin: 'engine',
      level: 'full',
      keep,
    };
    const answer = await inTurn((part) => carryOut(runtime, asked, part));
    if (keep && !isRequestError(answer)) started.push(answer.run_id);
    return answer;
  }
  const core: Core = {
    caller: environment.caller,
    signal: task.signal,
    catalog: () => catalog.readNow(task.signal),
    readCatalog: () => inTurn((part) => catalog.read(part)),
    validate: (source, context) => inTurn((part) => validate(runtime, source, context, part)),
    promote: (valid, entry) => promote(runtime, valid, entry, task.signal),
    startRun: (sent, input, context) => start({ source: decode(runtime, sent), input, context }),
    async startPromoted(ref, input, context) {
      const runnable = selectRunnable(runtime, { program_ref: ref });
      return isRequestError(runnable) ? runnable : start({ ...runnable, input, context });
    },
  };

  await promotions.refresh();
  await catalog.read(task);
  let answer: object | undefined;
  let unsaved: RequestError | undefined;
  try {
    answer = copyAnswer(await task.wait(tool.call(args, core), Infinity, environment.limits.runMs), environment.limits);
  } finally {
    if (!answer || isRequestError(answer)) {
      promotions.forgetDrift();
      for (const runId of started) await runs.forget(runId);
    }
    runtime.countInstalled();
    unsaved = await promotions.save();
  }
  return unsaved ?? answer;
}

function promote(
  runtime: Runtime,
  { source, context, program, response }: Validation,
  wanted: CatalogEntry,
  signal: AbortSignal,
): Promotion | RequestError {
  const { language, declaration } = runtime;
  if (!declaration.promotes) throw new Error(`To promote a program, ${declaration.name} must declare promotes: true.`);
  if (program === undefined) throw new Error('Only a valid program can be promoted.');
  if (!wanted.input_schema) throw new Error(`The entry ${wanted.id} needs an input_schema (promoted-in-catalog).`);

  const call = { caller: runtime.environment.caller, catalog: runtime.catalog.readNow(signal), signal };
  const references = language.references?.(program, call) ?? [];
  const bodyRisk = response.plan
    ? [response.plan.max_risk_hints]
    : references.flatMap((id) => call.catalog.get(id)?.risk_hints ?? []);
  const hints = aggregateRisk([wanted.risk_hints]);
  if (canonicalJson(aggregateRisk([hints, ...bodyRisk])) !== canonicalJson(hints)) {
    throw new Error(
      `The entry ${wanted.id} has risk_hints that understate the risk of its program (promoted-risk-honest).`,
    );
  }
  const entry = runtime.promotions.add({ source, context, program, references }, wanted, call.catalog);
  return isRequestError(entry)
    ? entry
    : { ref: entry.id, entry, catalog_version: runtime.catalog.readNow(signal).version };
}

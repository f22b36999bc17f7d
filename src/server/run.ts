import { ERROR_KINDS } from '../protocol/constants.ts';
import { isObject, isOneOf, utf8Size, writeJson } from '../protocol/json.ts';
import { failure, isRequestError, requestError } from '../protocol/results.ts';
import type { ExecuteResponse, Outcome, RequestError } from '../protocol/wire.ts';
import type { Attempt } from './execute.ts';
import { formatBytes } from './limits.ts';
import { cancelled } from './queue.ts';
import { readOutcome, responseAtLevel, TraceRecorder } from './recorder.ts';
import { pause } from './pause.ts';
import { Abandoned } from './task.ts';

/** How a started Run ended, out of the engine's reach. `output` is JSON. */
interface Ending {
  readonly outcome: Outcome;
  readonly output?: string;
  /** Resolves when an engine that was given up on has stopped at last. */
  readonly stillGoing?: Promise<unknown>;
}

/**
 * Stage 5 of II 6.5.2. The Run is noted before it starts, and its record is written before it is answered (IV 5).
 * `lastCheck` may still refuse it, with nothing left to wait for before its start.
 */
export async function run(
  attempt: Attempt,
  lastCheck: () => Promise<ExecuteResponse | RequestError | undefined>,
): Promise<ExecuteResponse | RequestError> {
  const { runtime, asked, task, runId } = attempt;
  const { runs, declaration, environment } = runtime;
  const kept = runs.describe(runId, asked, declaration);
  if (kept && !(await runs.begin(kept))) return (await runs.replay(asked, task)) ?? run(attempt, lastCheck);

  await pause();
  const refusal = await lastCheck().catch(async (error: unknown) => {
    if (kept) await runs.forget(runId);
    throw error;
  });
  if (refusal) {
    if (kept) await runs.forget(runId);
    return refusal;
  }
  const recorder = new TraceRecorder(environment, task);
  const ending = task.signal.aborted ? cancelled() : await runGuarded(attempt, recorder);
  runtime.countInstalled();
  if (isRequestError(ending)) {
    if (kept) await runs.forget(runId);
    return ending;
  }

  // The steps of a test run read like real ones, so the answer itself says what it was.
  const marks = asked.testRun && { test_run: true };
  const head = JSON.stringify({ run_id: runId, ...marks, outcome: ending.outcome }).slice(0, -1);
  const text = `${head}${ending.output === undefined ? '' : `,"output":${ending.output}`},"trace":${recorder.end(runId)}}`;
  await pause();
  const full: ExecuteResponse = JSON.parse(text);
  // The record is at the ceiling whatever level was asked for (store-independent-of-level).
  const record = responseAtLevel(full, declaration.trace ?? 'summary');
  const response = responseAtLevel(record, asked.level);
  if (kept) {
    await pause();
    const toKeep = asked.keep ? record : response;
    const whole = toKeep.trace === full.trace ? text : JSON.stringify(toKeep);
    const mayCut = !asked.replay && !asked.mustKeep && runs.wouldCrowdOut(whole);
    await runs.finish(
      kept,
      mayCut ? JSON.stringify(responseAtLevel({ ...record, output: undefined }, 'summary')) : whole,
      ending.stillGoing,
    );
  }
  return response;
}

/** Once a Run has begun, even a crash is an outcome with the trace so far (partial-failure-response). */
async function runGuarded(attempt: Attempt, recorder: TraceRecorder): Promise<Ending | RequestError> {
  const { runtime, request, program, task } = attempt;
  const { limits, onError } = runtime.environment;
  const failed = (reason: string): Ending => ({ outcome: failure('partial', reason) });
  const overflow = 'The trace grew far past its limit, so its end is missing. Split the work into smaller requests.';

  let work: unknown;
  try {
    work = runtime.language.run?.(program, request, recorder);
    const result = await task.wait(work, limits.runMs, limits.runMs);
    if (recorder.overflowed) return failed(overflow);
    const { outcome: given, output, error } = isObject(result) ? result : {};
    if (given === undefined && isObject(error) && isOneOf(ERROR_KINDS, error.kind)) {
      // A refusal is believed only while nothing shows that the Run has begun. `internal` tells of a crash, not of a refusal.
      return recorder.isEmpty && error.kind !== 'internal'
        ? requestError(error.kind, String(error.message))
        : failed(String(error.message));
    }
    const outcome = readOutcome(given);
    if (!outcome)
      throw new Error(
        `run() of ${runtime.declaration.name} did not return a valid outcome for a Run that has started.`,
      );
    if (!outcome.ok || output === undefined) return { outcome };
    try {
      const text = writeJson(output);
      if (utf8Size(text) <= limits.resultBytes) return { outcome, output: text };
      return failed(
        `Every step ran, but the output is over ${formatBytes(limits.resultBytes)}. Split the work into smaller requests.`,
      );
    } catch (error) {
      onError(error);
      return failed('Every step ran, but the Engine’s output cannot be written as JSON.');
    }
  } catch (error) {
    const stillGoing = error instanceof Abandoned ? Promise.allSettled([work]) : undefined;
    if (recorder.overflowed) return { ...failed(overflow), stillGoing };
    const stop = task.signal.aborted ? recorder.exhausted() : undefined;
    if (stillGoing)
      return { ...failed(`${stop} The Engine did not stop, so the Run may still have effects.`), stillGoing };
    if (stop === undefined) onError(error);
    return failed(`${stop ?? 'The Engine failed during this Run.'} The trace shows how far the Run got.`);
  }
}

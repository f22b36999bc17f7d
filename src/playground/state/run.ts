import { isOneOf, type JsonObject } from '../../protocol/json.ts';
import { REFUSAL_STATUSES, type Mode } from '../../protocol/constants.ts';
import { isRequestError } from '../../protocol/results.ts';
import type { ExecuteResponse, ExecuteToolOutput, Trace, TraceToolOutput } from '../../protocol/wire.ts';
import type { WorldStatus } from '../../engines/harborview/grammar/wire.ts';

/** One execute request that the Host sent, and its answer. */
export interface Attempt {
  /** The arguments of the tool call. */
  readonly request: JsonObject;
  readonly response: ExecuteToolOutput;
}

/** One press of Run, with all that followed from it; or one firing of an automation. */
export interface Run {
  /** Counts from 1 in each Session. */
  readonly number: number;
  readonly origin: 'editor' | 'ref' | 'console' | 'firing';
  /** The flow. For a ref or a firing it is the one that was promoted or deployed. */
  readonly program: unknown;
  readonly input?: unknown;
  /** The ref that was run, or the automation that fired. */
  readonly ref?: string;
  readonly mode: Mode;
  readonly testRun: boolean;
  /** `open` if the gate had nothing to ask. */
  readonly gate: 'open' | 'approved' | 'denied';
  /** Every request in order: two after a recovered drift; none after a denial, or for a firing. */
  readonly attempts: readonly Attempt[];
  /** The answer to the last attempt; for a firing, its entry in the answer of `world_advance`. */
  readonly response?: ExecuteToolOutput;
  /** Why the Host gave up by itself, if it did. */
  readonly withheld?: string;
  /** The earlier Run whose result came back, because the idempotency key was the same. */
  readonly replayOf?: number;
  /** The latest answer of the trace tool. */
  readonly fetched?: TraceToolOutput;
  /** The building just before. For a firing, that is before the whole `world_advance` that caused it. */
  readonly before: WorldStatus;
}

/** Gives the result of a Run, unless it has none or a request error came instead. */
export function resultOf(run: Pick<Run, 'response'> | undefined): ExecuteResponse | undefined {
  return run?.response && !isRequestError(run.response) ? run.response : undefined;
}

/** Gives the trace of a Run: the one last fetched, or else the one that came inline. */
export function traceOf(run: Run | undefined): Trace | undefined {
  return run?.fetched && !isRequestError(run.fetched) ? run.fetched.trace : resultOf(run)?.trace;
}

/** Tells a Run that installed its flow, whose trace therefore says nothing of the plan (II 5.8.4). */
export function isInstallation(run: Run): boolean {
  return run.mode === 'deploy' && !run.testRun;
}

/** Tells whether execution began, so that there is a trace to be had (II 3.6). */
export function hasStarted(run: Pick<Run, 'response'>): boolean {
  const result = resultOf(run);
  return result !== undefined && !isOneOf(REFUSAL_STATUSES, result.outcome.status);
}

/** Names an entry of the history. What was denied or could not be served never became a Run (II 3.6). */
export function labelOf(run: Run): string {
  return `${resultOf(run) ? 'Run' : 'Request'} ${run.number}`;
}

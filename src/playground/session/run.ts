import type { Answer } from '../../host/answers.ts';
import { REFUSAL_STATUSES, type Mode } from '../../protocol/constants.ts';
import { canonicalJson, isArray, isOneOf, type JsonObject } from '../../protocol/json.ts';
import { isRequestError, requestError } from '../../protocol/results.ts';
import type * as Wire from '../../protocol/wire.ts';
import { runOptionsOf, type OptionArguments } from '../../text/share-link.ts';
import { readField, type Origin, type Work } from '../storage/work.ts';

/** What is known of a Run before anything is sent. */
export interface Intent {
  /** A `firing` is a Run that the server started by itself. */
  readonly origin: 'editor' | 'ref' | 'console' | 'firing';
  /** Where the editor's work came from. */
  readonly source?: Origin;
  readonly language?: string;
  /** For a ref or a firing, the program that was promoted or deployed. */
  readonly program: unknown;
  /** The ref that was run, or that fired. */
  readonly ref?: string;
  readonly input?: unknown;
  readonly context?: unknown;
  readonly mode: Mode;
  readonly options: OptionArguments;
}

/** One execute request that the Host sent. It has no response if the answer was lost. */
export interface SentRequest {
  /** The arguments of the tool call. */
  readonly request: JsonObject;
  response?: Wire.ExecuteToolOutput;
}

/**
 * How a Run stands. It is `running` from the moment that its request leaves. It is `refused` if it is known that nothing
 * ran, and `lost` if no usable answer came, so that nobody knows.
 */
export const RUN_STATES = ['running', 'answered', 'refused', 'lost'] as const;

/** One press of Run with all that followed from it, or one firing. It holds all that is needed to show it. */
export interface Run extends Intent {
  /** Counts from 1 in each Session. */
  readonly number: number;
  readonly state: (typeof RUN_STATES)[number];
  /** Whether it is `lost` although the server answered: with too much to show, say, or in the wrong shape. */
  readonly isUnusable?: boolean;
  /** For a remote server, the Session in which it was sent. */
  readonly sentIn?: string;
  /** `open` if the gate had nothing to ask. */
  readonly gate: 'open' | 'approved' | 'denied';
  /** Every request in order: two after a recovered drift; none after a denial, or for a firing. */
  readonly attempts: readonly SentRequest[];
  /** The answer to the last attempt, or what the server said of a firing. */
  readonly response?: Wire.ExecuteToolOutput;
  /** Why the Host went no further, if it was not for the gate. */
  readonly stopped?: string;
  /** The earlier Run whose result came back, because the idempotency key was the same. */
  readonly replayOf?: number;
  /** The latest answer of the trace tool. */
  readonly fetched?: Wire.TraceToolOutput;
  /** The profile's snapshot of the world, just before. */
  readonly before?: unknown;
}

/** Reads the settings of a Run off the arguments of its execute request. */
export function settingsOf(
  args: JsonObject,
  language: Wire.LanguageEntry | undefined,
): Omit<Intent, 'origin' | 'program'> {
  return {
    language: language?.name,
    ref: typeof args.program_ref === 'string' ? args.program_ref : undefined,
    input: args.input,
    context: args.context,
    mode: (args.mode ?? language?.execution) === 'deploy' ? 'deploy' : 'immediate',
    options: runOptionsOf(args),
  };
}

/** Gives the `structuredContent` of an answer. A carrier error has none. */
export function contentOf<Value>(answer: Answer<Value> | undefined): Value | Wire.RequestError | undefined {
  if (answer?.type !== 'request-error') return answer?.type === 'result' ? answer.value : undefined;
  return { ...Object(answer.value), ...requestError(answer.kind, answer.message) };
}

/** Gives the result of a Run, unless it has none or a request error came instead. */
export function resultOf(run: Pick<Run, 'response'> | undefined): Wire.ExecuteResponse | undefined {
  return run?.response && !isRequestError(run.response) ? run.response : undefined;
}

/** Gives the trace of a Run: the one last fetched, or else the one that came inline. */
export function traceOf(run: Pick<Run, 'response' | 'fetched'> | undefined): Wire.Trace | undefined {
  const trace = run?.fetched && !isRequestError(run.fetched) ? run.fetched.trace : resultOf(run)?.trace;
  return isArray(trace?.steps) ? trace : undefined;
}

export function hasEnded({ state }: Run): boolean {
  return state !== 'running';
}

export function isTestRun({ options }: Intent): boolean {
  return options.test_run === true;
}

/** Tells a Run that installed its program, whose trace therefore says nothing of the plan (II 5.8.4). */
export function isInstallation(run: Intent): boolean {
  return run.mode === 'deploy' && !isTestRun(run);
}

/** Tells whether execution began, so that there is a trace to be had (II 3.6). */
export function hasStarted(run: Pick<Run, 'response'>): boolean {
  const result = resultOf(run);
  return result !== undefined && !isOneOf(REFUSAL_STATUSES, result.outcome.status);
}

/** Says how a Run has ended. `wasTurnedAway` tells that its last request never reached the tool. */
export function endOf(run: Pick<Run, 'attempts' | 'response'>, wasTurnedAway = false): Run['state'] {
  const { attempts, response } = run;
  if (!response) return attempts.length === 0 || wasTurnedAway ? 'refused' : 'lost';
  // A crash may have come at any point.
  const hasCrashed = isRequestError(response) && response.error.kind === 'internal';
  return hasStarted(run) || hasCrashed ? 'answered' : 'refused';
}

/** Names an entry of the history. What was denied or could not be served never became a Run (II 3.6). */
export function labelOf(run: Run): string {
  return `${resultOf(run) ? 'Run' : 'Request'} ${run.number}`;
}

/** Names the settings in which some work differs from what a Run was given. */
export function settingsChangedSince(run: Run, work: Work, hasModes: boolean): string[] {
  const differs = (text: string, value: unknown): boolean => {
    const reading = readField(text);
    return !reading.ok || canonicalJson(reading.value) !== canonicalJson(value);
  };
  // A Host that has recovered from drift holds the new token, and that is no change.
  const renewed = run.options.expected_catalog_version && run.attempts.at(-1)?.request.expected_catalog_version;
  const given = [run.options, { ...run.options, expected_catalog_version: renewed }].map((it) => canonicalJson(it));
  const changes = {
    input: differs(work.input, run.input),
    context: differs(work.context, run.context),
    mode: hasModes && work.mode !== run.mode,
    options: !given.includes(canonicalJson(work.options)),
  };
  return Object.entries(changes).flatMap(([name, changed]) => (changed ? [name] : []));
}

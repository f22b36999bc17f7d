import { REFUSAL_STATUSES, RESERVED_STATUSES, TRACE_LEVELS, type TraceLevel } from '../protocol/constants.ts';
import { isObject, isOneOf, jsonSize, utf8Size, writeJson } from '../protocol/json.ts';
import { failure, SUCCESS } from '../protocol/results.ts';
import { baseId } from '../protocol/trace-ids.ts';
import type { Decision, ExecuteResponse, Outcome, Trace, TraceStep } from '../protocol/wire.ts';
import type { ControlRecorder, Recorder } from './language.ts';
import { formatBytes, OMITTED_OUTPUT, SUMMARY_OUTPUT_LENGTH } from './limits.ts';
import type { Environment } from './runtime.ts';
import type { Task } from './task.ts';

/** What stands in a trace for a value that cannot be written as JSON. */
const NOT_JSON = '<not JSON>';

/**
 * Appends to one flat list in the order reached (trace-flat-order), and watches the Run's budget. A step is written as
 * JSON when it is recorded, so nothing that the engine does later can change it.
 */
export class TraceRecorder implements Recorder {
  /** Whether the engine went on recording past `resultBytes`. */
  overflowed = false;
  readonly #steps: (string | TraceStep)[] = [];
  readonly #environment: Environment;
  readonly #task: Task;
  readonly #deadline: number;
  #bytes = 0;
  #ended = false;

  constructor(environment: Environment, task: Task) {
    this.#environment = environment;
    this.#task = task;
    this.#deadline = environment.now() + environment.limits.runMs;
  }

  get isEmpty(): boolean {
    return this.#steps.length === 0;
  }

  step({ id, calls, input, output, outcome = SUCCESS }: Parameters<Recorder['step']>[0]): void {
    const head = { id: String(id), ...(typeof calls === 'string' && { calls }) };
    const tail = JSON.stringify(readOutcome(outcome) ?? failure('error', 'The Engine gave this step no outcome.'));
    const write = (given: string, made: string): string =>
      `${JSON.stringify(head).slice(0, -1)},"input":${given},"output":${made},"outcome":${tail}}`;
    const text = write(this.#value(input), this.#value(output));
    const omitted = JSON.stringify(OMITTED_OUTPUT);
    this.#add(utf8Size(text), (fits) => this.#steps.push(fits ? text : write(omitted, omitted)));
  }

  control(id: string): ControlRecorder {
    const decisions: Decision[] = [];
    const entry: TraceStep = { id: String(id), outcome: SUCCESS, decisions };
    const at = baseId(entry.id);
    this.#add(jsonSize(entry), () => this.#steps.push(entry));
    return {
      decide: (took, because) => {
        const decision = { at, took: String(took), because: String(because) };
        this.#add(jsonSize(decision), (fits) =>
          decisions.push(fits ? decision : { ...decision, because: OMITTED_OUTPUT }),
        );
      },
      fail: (outcome) => {
        entry.outcome = readOutcome(outcome) ?? failure('error', 'The Engine gave this step no outcome.');
      },
    };
  }

  exhausted(): string | undefined {
    const { limits, now } = this.#environment;
    if (this.#bytes >= limits.traceBytes) return `The trace reached its limit of ${formatBytes(limits.traceBytes)}.`;
    if (this.#task.timedOut || now() > this.#deadline) return `The Run reached its limit of ${limits.runMs} ms.`;
    if (this.#task.signal.aborted || this.#ended) return 'The request was cancelled.';
    return undefined;
  }

  /** Ends the recording, and gives the full trace as JSON. */
  end(runId: string): string {
    this.#ended = true;
    const steps = this.#steps.splice(0).map((step) => (typeof step === 'string' ? step : JSON.stringify(step)));
    return `{"run_id":${JSON.stringify(runId)},"level":"full","steps":[${steps.join()}]}`;
  }

  #value(value: unknown): string {
    try {
      return writeJson(value);
    } catch (error) {
      this.#environment.onError(error);
      return JSON.stringify(NOT_JSON);
    }
  }

  /** An engine that never asks `exhausted` is stopped here, by a throw. */
  #add(bytes: number, append: (fits: boolean) => void): void {
    if (this.#ended) return;
    const { resultBytes, traceBytes } = this.#environment.limits;
    this.#bytes += bytes + 1;
    const fits = this.#bytes <= traceBytes + resultBytes;
    if (!this.overflowed) append(fits);
    this.overflowed = !fits;
    if (!fits) throw new RangeError(`The trace is more than ${formatBytes(resultBytes)} past its limit.`);
  }
}

/** Copies an engine's outcome, if it is one that a started Run or a step can have (reserved-statuses-exact). */
export function readOutcome(outcome: unknown): Outcome | undefined {
  if (outcome === SUCCESS) return SUCCESS;
  if (!isObject(outcome)) return undefined;
  const { ok, status, error } = outcome;
  if (typeof ok !== 'boolean' || typeof status !== 'string' || status === '') return undefined;
  if (isOneOf(REFUSAL_STATUSES, status)) return undefined;
  if (isOneOf(RESERVED_STATUSES, status) && ok !== (status === 'success')) return undefined;
  if (ok) return { ok, status, error: null };
  return failure(status, typeof error === 'string' && error !== '' ? error : 'The Engine gave no reason.');
}

/** Cuts a trace down to a level. It never adds detail (fetch-no-more-than-recorded). */
export function traceAtLevel(trace: Trace, level: Exclude<TraceLevel, 'none'>): Trace {
  if (TRACE_LEVELS.indexOf(level) >= TRACE_LEVELS.indexOf(trace.level)) return trace;
  return { ...trace, level, steps: trace.steps.map(summarise) };
}

/** Cuts the trace of a response down to a level, or off. */
export function responseAtLevel({ trace, ...head }: ExecuteResponse, level: TraceLevel): ExecuteResponse {
  return trace && level !== 'none' ? { ...head, trace: traceAtLevel(trace, level) } : head;
}

function summarise({ input, ...step }: TraceStep): TraceStep {
  const isLong = step.output !== undefined && JSON.stringify(step.output).length > SUMMARY_OUTPUT_LENGTH;
  return isLong ? { ...step, output: OMITTED_OUTPUT } : step;
}

import { TRACE_LEVELS, type TraceLevel } from '../protocol/constants.ts';
import { jsonSize } from '../protocol/json.ts';
import { SUCCESS } from '../protocol/results.ts';
import { baseId } from '../protocol/trace-ids.ts';
import type { Decision, Trace, TraceStep } from '../protocol/wire.ts';
import type { ControlRecorder, Recorder } from './language.ts';
import { formatBytes, OMITTED_OUTPUT, SUMMARY_OUTPUT_LENGTH } from './limits.ts';
import type { Environment } from './runtime.ts';

/** Appends to one flat list in the order reached (trace-flat-order), and watches the Run's budget. */
export class TraceRecorder implements Recorder {
  readonly steps: TraceStep[] = [];
  /** The size of the steps as JSON. */
  bytes = 0;
  readonly #environment: Environment;
  readonly #deadline: number;

  constructor(environment: Environment) {
    this.#environment = environment;
    this.#deadline = environment.now() + environment.limits.runMs;
  }

  step({ id, calls, input = null, output = null, outcome = SUCCESS }: Parameters<Recorder['step']>[0]): void {
    this.#append({ id, ...(calls !== undefined && { calls }), input, output, outcome });
  }

  control(id: string): ControlRecorder {
    const decisions: Decision[] = [];
    const entry: TraceStep = { id, outcome: SUCCESS, decisions };
    const at = baseId(id);
    this.#append(entry);
    return {
      decide: (took, because) => {
        decisions.push({ at, took, because });
        this.bytes += jsonSize(decisions.at(-1)) + 1;
      },
      fail: (outcome) => {
        entry.outcome = outcome;
      },
    };
  }

  exhausted(): string | undefined {
    const { limits, now } = this.#environment;
    if (this.bytes >= limits.traceBytes) return `The trace reached its limit of ${formatBytes(limits.traceBytes)}.`;
    if (now() > this.#deadline) return `The Run reached its limit of ${limits.runMs} ms.`;
    return undefined;
  }

  #append(entry: TraceStep): void {
    this.steps.push(entry);
    this.bytes += jsonSize(entry) + 1;
  }
}

/** Cuts a trace down to a level. It never adds detail (fetch-no-more-than-recorded). */
export function traceAtLevel(trace: Trace, level: Exclude<TraceLevel, 'none'>): Trace {
  if (TRACE_LEVELS.indexOf(level) >= TRACE_LEVELS.indexOf(trace.level)) return trace;
  return { ...trace, level, steps: trace.steps.map(summarise) };
}

function summarise({ input, ...step }: TraceStep): TraceStep {
  const isLong = step.output !== undefined && JSON.stringify(step.output).length > SUMMARY_OUTPUT_LENGTH;
  return isLong ? { ...step, output: OMITTED_OUTPUT } : step;
}

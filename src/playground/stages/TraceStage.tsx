import type { JSX } from 'preact';
import { isRequestError } from '../../protocol/results.ts';
import { usePlayground } from '../state/context.ts';
import { hasStarted, traceOf, type Run } from '../state/run.ts';
import { RequestErrorCard } from './Findings.tsx';
import { Stage } from './Stage.tsx';
import { TraceEntries } from './TraceEntries.tsx';
import { traceVerdict } from './verdicts.ts';

/** The trace of the Run on show, and the second door through which to fetch it again. */
export function TraceStage(): JSX.Element {
  const { history } = usePlayground();
  const run = history.shown.value;
  const trace = traceOf(run);
  return (
    <Stage
      id="trace"
      verdict={traceVerdict(run)}
      json={{ value: run?.fetched, label: 'The answer of trace_run' }}
      filled={run !== undefined && hasStarted(run)}
      occasion={run?.number}
    >
      {trace && trace.steps.length > 0 && <TraceEntries key={run?.number} steps={trace.steps} />}
      {run && <SecondDoor run={run} />}
    </Stage>
  );
}

function SecondDoor({ run }: { run: Run }): JSX.Element {
  const { runner } = usePlayground();
  const level = traceOf(run)?.level;
  const fetched = run.fetched && !isRequestError(run.fetched);
  return (
    <>
      {run.fetched && isRequestError(run.fetched) && <RequestErrorCard {...run.fetched} />}
      <p class="pg-row pg-door">
        <span class="pg-aside">
          {level === undefined
            ? 'A stored Run can be fetched by its id.'
            : `Level ${level}, ${fetched ? 'from trace_run' : 'inline with the outcome'}.`}
        </span>
        <span class="pg-row">
          {' '}
          {(['summary', 'full'] as const).map((wanted) => (
            <button type="button" class="button small" onClick={() => runner.fetchTrace(run, wanted)}>
              Fetch {wanted}
            </button>
          ))}
        </span>
      </p>
    </>
  );
}

import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isRequestError } from '../../protocol/results.ts';
import { useSession } from '../context.ts';
import { hasStarted, traceOf, type Run } from '../session/run.ts';
import { RequestErrorCard } from './Diagnostics.tsx';
import { Stage } from './Stage.tsx';
import { TraceEntries } from './TraceEntries.tsx';
import { traceVerdict } from './verdicts.ts';

const NO_SECOND_DOOR = 'The trace comes only with the outcome: the manifest declares no tool that fetches traces.';

/** The trace of the Run on show, and the second door through which to fetch it again. */
export function TraceStage(): JSX.Element {
  const session = useSession();
  const { history, language, server } = session;
  const run = history.shown.value;
  const trace = traceOf(run);
  const isDeclared = session.declares('trace_fetch');
  const hasSecondDoor = isDeclared && !(server.isWatched && !run?.fetched);
  const isInline = !hasSecondDoor || (run?.options.store === false && !run.fetched);
  const label = isInline ? 'The trace, inline with the outcome' : `The answer of ${language.value?.loop.trace}`;
  const lack = language.value && !isDeclared ? NO_SECOND_DOOR : undefined;
  return (
    <Stage
      id="trace"
      verdict={traceVerdict(run)}
      json={{ value: isInline ? trace : run?.fetched, label }}
      lack={lack}
      filled={run !== undefined && hasStarted(run)}
      occasion={run?.number}
    >
      {trace && trace.steps.length > 0 && <TraceEntries key={`${run?.number} ${trace.run_id}`} steps={trace.steps} />}
      {run &&
        !server.isWatched &&
        (hasSecondDoor ? <SecondDoor key={run.number} run={run} /> : <p class="pg-aside">{lack}</p>)}
    </Stage>
  );
}

function SecondDoor({ run }: { run: Run }): JSX.Element {
  const { runner, language } = useSession();
  const [attempt, setAttempt] = useState<{ problem: string | undefined }>();
  const door = useRef<HTMLParagraphElement>(null);
  const refusal = run.fetched && isRequestError(run.fetched) ? run.fetched : undefined;
  const problem = attempt?.problem;
  // A failure is drawn where the buttons were, which may be at the edge of the pane.
  useEffect(() => {
    if (attempt && (problem || refusal)) door.current?.scrollIntoView({ block: 'nearest' });
  }, [attempt]);
  const fetchAt = async (wanted: 'summary' | 'full'): Promise<void> =>
    setAttempt({ problem: await runner.fetchTrace(run, wanted) });
  const level = traceOf(run)?.level;
  const fetched = run.fetched && !refusal;
  return (
    <>
      {refusal && <RequestErrorCard {...refusal} />}
      {problem && (
        <p class="pg-problem" role="alert">
          {problem}
        </p>
      )}
      <p class="pg-row pg-door" ref={door}>
        <span class="pg-aside">
          {level === undefined
            ? 'A stored Run can be fetched by its id.'
            : `Level ${level}, ${fetched ? `from ${language.value?.loop.trace}` : 'inline with the outcome'}.`}
        </span>
        <span class="pg-row">
          {' '}
          {(['summary', 'full'] as const).map((wanted) => (
            <button type="button" class="button small" onClick={() => fetchAt(wanted)}>
              Fetch {wanted}
            </button>
          ))}
        </span>
      </p>
    </>
  );
}

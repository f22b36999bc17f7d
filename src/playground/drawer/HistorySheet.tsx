import type { JSX } from 'preact';
import { isObject } from '../../protocol/json.ts';
import { executeVerdict } from '../stages/verdicts.ts';
import { usePlayground } from '../context.ts';
import { MOST_RUNS } from '../session/history.ts';
import { labelOf, resultOf, type Run } from '../session/run.ts';
import { Choice, Sheet } from './Sheet.tsx';

const ORIGINS: Readonly<Record<Run['origin'], string>> = {
  editor: 'inline',
  ref: 'by ref',
  console: 'from the console',
  firing: 'fired',
};

/** The Runs of this Session, newest first. Choosing one puts it on show in the stages. */
export function HistorySheet(): JSX.Element {
  const { session, showRun } = usePlayground();
  const { history, noun } = session.value;
  const runs = history.runs.value;
  return (
    <Sheet label="Run history">
      <p class="pg-aside">
        {runs.length === 0
          ? 'Nothing yet. Each Run of this Session will be listed here, with the requests that were denied.'
          : `Choose a Run to see its outcome and trace. The latest ${MOST_RUNS} Runs of this Session are kept.`}
      </p>
      <div>
        {runs.toReversed().map((run) => {
          const { tone, text } = executeVerdict(run);
          const name = isObject(run.program) && typeof run.program.name === 'string' ? run.program.name : undefined;
          return (
            <Choice key={run.number} chosen={run === history.shown.value} onChoose={() => showRun(run.number)}>
              <b class="pg-ordinal">{labelOf(run)}</b>{' '}
              <span class="pg-grow">
                {name ??
                  run.ref ??
                  (typeof run.program === 'string' ? <code>{run.program.slice(0, 80)}</code> : `Unnamed ${noun}`)}{' '}
                <span class="pg-aside">{ORIGINS[run.origin]}</span>
              </span>{' '}
              <span class={`pg-toned tone-${tone}`}>{text}</span>{' '}
              <code class="pg-aside pg-run-id">{resultOf(run)?.run_id}</code>
            </Choice>
          );
        })}
      </div>
    </Sheet>
  );
}

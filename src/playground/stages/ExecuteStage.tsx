import type { JSX } from 'preact';
import { isRequestError } from '../../protocol/results.ts';
import type { ExecuteResponse } from '../../protocol/wire.ts';
import { Value } from '../parts/Json.tsx';
import { Name } from '../parts/Name.tsx';
import { usePlayground } from '../state/context.ts';
import { resultOf, type Attempt, type Run } from '../state/run.ts';
import { Diagnostics, RequestErrorCard } from './Findings.tsx';
import { Stage } from './Stage.tsx';
import { awaitingVerdict, executeVerdict } from './verdicts.ts';

/** The outcome of the Run on show, and what the Host did on the way to it. */
export function ExecuteStage(): JSX.Element {
  const { history, runner, validation } = usePlayground();
  const run = history.shown.value;
  const blocked = runner.blocked.value;
  const verdict = run ? executeVerdict(run) : awaitingVerdict(validation.chart.value?.plan);
  const label = run?.origin === 'firing' ? 'The firing, from the answer of world_advance' : 'The answer of run_flow';
  return (
    <Stage
      id="execute"
      verdict={blocked === undefined ? verdict : { tone: 'warn', text: blocked }}
      json={{ value: run?.response, label }}
      filled={run !== undefined}
      occasion={run?.number}
    >
      {run && <Account run={run} />}
    </Stage>
  );
}

function Account({ run }: { run: Run }): JSX.Element {
  const { showsEditedFlow, openFlowOf } = usePlayground();
  const result = resultOf(run);
  const finished = run.gate !== 'denied' && run.withheld === undefined;
  return (
    <>
      {(finished ? run.attempts.slice(0, -1) : run.attempts).map((attempt) => (
        <Drift attempt={attempt} resent={finished} />
      ))}
      {run.gate === 'denied' && (
        <p>You denied approval, so the Host kept the request back. The building is as it was.</p>
      )}
      {run.withheld !== undefined && <p>{run.withheld}</p>}
      {run.response && isRequestError(run.response) && <RequestErrorCard {...run.response} />}
      {result && finished && <Result result={result} run={run} />}
      {!showsEditedFlow.value && run.program !== undefined && (
        <p class="pg-aside">
          The editor holds a different flow now.{' '}
          <button type="button" class="pg-link" onClick={() => openFlowOf(run)}>
            Open this one
          </button>
        </p>
      )}
    </>
  );
}

function Drift({ attempt, resent }: { attempt: Attempt; resent: boolean }): JSX.Element {
  return (
    <div class="pg-finding tone-warn">
      <p class="pg-finding-head">
        <strong>refused</strong> <Name name="catalog_drift" />
      </p>
      <p>
        The token <code>{String(attempt.request.expected_catalog_version)}</code> was stale, so nothing ran. The Host
        checked the flow against the catalog as it is now{resent && ', and sent it again with the new token'}.
      </p>
    </div>
  );
}

function Result({ result, run }: { result: ExecuteResponse; run: Run }): JSX.Element {
  const { outcome, output, diagnostics = [] } = result;
  return (
    <>
      <dl class="pg-facts">
        <dt>outcome</dt>
        <dd>
          <Name name={outcome.status} /> {outcome.error}
          {run.gate === 'approved' && outcome.ok && <span class="pg-aside">with your approval</span>}
        </dd>
        <dt>Run {run.number}</dt>
        <dd>
          <code>{result.run_id}</code> {run.ref !== undefined && <span class="pg-aside">of {run.ref}</span>}
        </dd>
        {output !== undefined && (
          <>
            <dt>output</dt>
            <dd>
              <Value value={output} />
            </dd>
          </>
        )}
      </dl>
      <Diagnostics items={diagnostics} />
      {run.replayOf !== undefined && (
        <p class="pg-aside">The server knew this idempotency key. It gave the first result again, and ran nothing.</p>
      )}
      {run.testRun && result.trace && <p class="pg-aside">It ran on a copy of the building. Nothing real changed.</p>}
      {outcome.status === 'promotion_drift' && (
        <p class="pg-aside">This ref is finished, and no retry can work. Promote the flow again, or run it inline.</p>
      )}
    </>
  );
}

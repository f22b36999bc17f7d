import type { JSX } from 'preact';
import { isRequestError } from '../../protocol/results.ts';
import type { ExecuteResponse } from '../../protocol/wire.ts';
import { Value } from '../parts/Json.tsx';
import { Name, SiteLink } from '../parts/Name.tsx';
import { usePlayground, useSession } from '../context.ts';
import { isTestRun, resultOf, settingsChangedSince, type SentRequest, type Run } from '../session/run.ts';
import type { PlaygroundSession } from '../session/session.ts';
import { Diagnostics, RequestErrorCard } from './Diagnostics.tsx';
import { Stage } from './Stage.tsx';
import { awaitingVerdict, executeVerdict } from './verdicts.ts';

/** The outcome of the Run on show, and what the Host did on the way to it. */
export function ExecuteStage(): JSX.Element {
  const session = useSession();
  const { history, runner, language } = session;
  const run = history.shown.value;
  const refusal = runner.blocked.value && runner.blockedBy.value;
  const tool = language.value?.loop.execute;
  return (
    <Stage
      id="execute"
      verdict={run ? executeVerdict(run) : awaitingVerdict(session)}
      remark={run?.origin === 'editor' && changesSince(run, session).length > 0 ? 'changed since' : undefined}
      lack={lackOf(session)}
      json={{ value: run?.response, label: run?.origin === 'firing' ? 'The firing' : `The answer of ${tool}` }}
      filled={Boolean(run ?? refusal)}
      occasion={run?.number}
    >
      {run ? <Account run={run} /> : refusal && <p class="pg-problem">{refusal}</p>}
    </Stage>
  );
}

/** Lists what the editor holds otherwise than a Run had it. Only a Run from the editor ever had its settings. */
function changesSince(run: Run, { showsEditedProgram, opened, language, noun }: PlaygroundSession): string[] {
  // Until the server has named its Language, the text cannot be read as a program.
  if (!language.value) return [];
  const hasModes = language.value?.execution === 'both';
  return [
    ...(run.program === undefined || showsEditedProgram.value ? [] : [noun]),
    ...(run.origin === 'editor' && run.language !== language.value?.name ? ['Language'] : []),
    ...(run.origin === 'editor' ? settingsChangedSince(run, opened.value.work, hasModes) : []),
  ];
}

/** Says why a control that other Languages have beside Run is absent. */
function lackOf(session: PlaygroundSession): string | undefined {
  const language = session.language.value;
  const lacks = [
    language?.execution === 'immediate' && 'deploy mode',
    !session.declares('execute.test_run') && 'test run',
  ];
  const absent = lacks.filter(Boolean).join(' and no ');
  return language && absent ? `The manifest declares no ${absent}.` : undefined;
}

function Changes({ run }: { run: Run }): JSX.Element | null {
  const { openWorkOf } = usePlayground();
  const changes = changesSince(run, useSession());
  if (changes.length === 0) return null;
  const verb = changes.length > 1 || changes[0] === 'options' ? 'have' : 'has';
  return (
    <p class="pg-aside">
      {run.origin === 'editor'
        ? `The ${new Intl.ListFormat('en-GB').format(changes)} ${verb} changed since this Run.`
        : `The editor holds a different ${changes[0]}.`}{' '}
      <button type="button" class="pg-link" onClick={() => openWorkOf(run)}>
        Open this one
      </button>
    </p>
  );
}

function Account({ run }: { run: Run }): JSX.Element {
  const result = resultOf(run);
  const denial = useSession().server.isWatched ? 'It was not approved' : 'You denied approval';
  // The last attempt met drift and was not followed by another, if the Host stopped after its answer.
  const isResent = !run.response || (run.gate !== 'denied' && run.stopped === undefined);
  return (
    <>
      <Changes run={run} />
      {(isResent ? run.attempts.slice(0, -1) : run.attempts).map((attempt) => (
        <Drift attempt={attempt} resent={isResent} />
      ))}
      {run.gate === 'denied' && <p>{denial}, so the Host did not send the request. Nothing has changed.</p>}
      {run.stopped !== undefined && <p>{run.stopped}</p>}
      {run.state === 'running' && <p>The request has been sent. Waiting for the answer…</p>}
      {run.state === 'lost' && (
        <p>
          The request was sent, and will not be sent again. Check {run.isUnusable ? 'what it did' : 'whether it ran'}{' '}
          before you repeat it.
        </p>
      )}
      {run.response && isRequestError(run.response) && <RequestErrorCard {...run.response} />}
      {result && isResent && <Result result={result} run={run} />}
    </>
  );
}

function Drift({ attempt, resent }: { attempt: SentRequest; resent: boolean }): JSX.Element {
  return (
    <div class="pg-finding tone-warn">
      <p class="pg-finding-head">
        <strong>refused</strong> <Name name="catalog_drift" />
      </p>
      <p>
        The token <code>{String(attempt.request.expected_catalog_version)}</code> was stale, so nothing ran. The Host
        checked the program against the catalog as it is now{resent && ', and sent it again with the new token'}.
      </p>
    </div>
  );
}

function Result({ result, run }: { result: ExecuteResponse; run: Run }): JSX.Element {
  const { outcome, output, diagnostics = [] } = result;
  const approval = useSession().server.isWatched ? 'after approval' : 'with your approval';
  return (
    <>
      <dl class="pg-facts">
        <dt>outcome</dt>
        <dd>
          <Name name={outcome.status} /> {outcome.error}
          {run.gate === 'approved' && outcome.ok && <span class="pg-aside">{approval}</span>}
        </dd>
        <dt>Run {run.number}</dt>
        <dd>
          <code>{result.run_id}</code> {run.ref !== undefined && <span class="pg-aside">of {run.ref}</span>}
        </dd>
        {output !== undefined && (
          <>
            <dt>output</dt>
            <dd>
              <Value of={result} name="output" />
            </dd>
          </>
        )}
      </dl>
      <Diagnostics items={diagnostics} />
      {run.replayOf !== undefined && (
        <p class="pg-aside">The server knew this idempotency key. It gave the first result again, and ran nothing.</p>
      )}
      {run.options.trace_level === 'none' && result.trace && (
        <p class="pg-aside">
          This Run was traced although you asked for no trace: a Host{' '}
          <SiteLink to="/r/no-untraced-first-run/">never runs a program untraced the first time</SiteLink>.
        </p>
      )}
      {isTestRun(run) && result.trace && <p class="pg-aside">It was a test run, so nothing real changed.</p>}
      {outcome.status === 'promotion_drift' && (
        <p class="pg-aside">
          This ref can no longer be run, so a retry will not help. Promote the program again, or run it inline.
        </p>
      )}
    </>
  );
}

import type { ComponentChildren, JSX } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import type { AgentCall, GateStatus } from '../../gate/calls.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { useSession } from '../context.ts';
import { Markdown } from '../drawer/Markdown.tsx';
import { Json } from '../parts/Json.tsx';
import { ExecuteStage } from '../stages/ExecuteStage.tsx';
import { PlanStage } from '../stages/PlanStage.tsx';
import { TraceStage } from '../stages/TraceStage.tsx';
import { ValidateStage } from '../stages/ValidateStage.tsx';
import { draftOf, textOf } from './call-facts.ts';
import { DraftView } from './DraftView.tsx';

interface Props {
  status: GateStatus;
  call: AgentCall;
  /** The calls before it. */
  past: readonly AgentCall[];
  hasDraft: boolean;
  isLive: boolean;
}

/** One call of the agent: what it sent, beside what came of it. */
export function CallView({ status, call, past, hasDraft, isLive }: Props): JSX.Element {
  const { validation, history, language } = useSession();
  const isChecked = validation.latest.value.response !== undefined;
  const hasRun = history.shown.value !== undefined;
  // An execute call that the Host turned away for another cause than its program has only its answer to show.
  const isHeld = call.attempts !== undefined && (isChecked || call.answer === undefined);
  const last = past.findLast((it) => draftOf(it, status)?.language === language.value);
  const lastDraft = last && draftOf(last, status);
  const earlier = lastDraft && { number: last.number, text: textOf(lastDraft) };
  const sent = (
    <div class="watch-plain" tabIndex={0} role="group" aria-label="Arguments">
      <Json value={call.arguments} label={`The arguments of ${call.tool}`} />
    </div>
  );
  return (
    <>
      <section id="pg-program" aria-label="What the agent sent">
        <Guarded instead={sent}>{hasDraft ? <DraftView earlier={earlier} opensBeside={isLive} /> : sent}</Guarded>
      </section>
      <div id="pg-stages" data-plain={isChecked || hasRun || isHeld ? undefined : 'true'}>
        <Guarded instead={<Answer call={call} />}>
          {isChecked && [<ValidateStage />, <PlanStage />]}
          {(hasRun || isHeld) && [<ExecuteStage />, <TraceStage />]}
          {!isChecked && !hasRun && !isHeld && <Answer call={call} />}
        </Guarded>
      </div>
    </>
  );
}

function Answer({ call: { tool, answer, state } }: { call: AgentCall }): JSX.Element {
  const guide = valueAt(answer?.value, '/guide/body');
  return (
    <div class="watch-plain" data-testid="answer" tabIndex={0} role="group" aria-label="Answer">
      {!answer && <p class="pg-aside">{state === 'running' ? 'Waiting for the server.' : 'No answer came.'}</p>}
      {answer?.text !== undefined && <pre class={answer.isError ? 'pg-problem' : undefined}>{String(answer.text)}</pre>}
      {typeof guide === 'string' ? (
        <Markdown text={guide} />
      ) : (
        <Json value={answer?.value} label={`The answer of ${tool}`} />
      )}
    </div>
  );
}

/** A log may have been written by anything. What cannot be drawn gives way to `instead`, and the rest of the page stays. */
export function Guarded({ instead, children }: { instead: JSX.Element; children: ComponentChildren }): JSX.Element {
  const [error] = useErrorBoundary();
  return error ? instead : <>{children}</>;
}

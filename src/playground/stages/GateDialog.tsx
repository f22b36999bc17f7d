import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../parts/Icon.tsx';
import { Json } from '../parts/Json.tsx';
import { Risk, SiteLink } from '../parts/Name.tsx';
import { useSession } from '../context.ts';
import type { Question } from '../session/runner.ts';
import { stateCase } from './gate-case.ts';

/** Asks for approval while the Host holds a risky request back. */
export function GateDialog(): JSX.Element | null {
  const question = useSession().runner.question.value;
  // Each question gets a dialog of its own, so that Deny has the focus again.
  return question ? <Dialog key={question} {...question} /> : null;
}

function Dialog({ request, intent, afterDrift, mayRunTwice, answer }: Question): JSX.Element {
  const session = useSession();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Giving Deny the focus scrolls a long dialog to its end, away from the risk.
    element?.scrollTo(0, 0);
    // Closing before removal gives the focus back to where it was.
    return () => element?.close();
  }, []);
  const { question, again, reason, risks, others, remark } = stateCase({ request, afterDrift }, session);
  const { program, ref, input, mode } = request;
  const sent = { program, program_ref: ref, input, context: intent?.context, mode, ...intent?.options };

  return (
    <dialog
      ref={dialog}
      class="pg-gate"
      data-testid="gate"
      aria-labelledby="pg-gate-question"
      aria-describedby="pg-gate-case"
      onCancel={() => answer(false)}
    >
      <p class="eyebrow">
        <Icon name="gate" /> The Host’s risk gate{session.server.isRemote && `: ${session.server.title}`}
      </p>
      <h2 id="pg-gate-question">{question}</h2>
      <div id="pg-gate-case">
        {again !== undefined && <p class="pg-claims">{again}</p>}
        <p>{reason}</p>
        {risks.length > 0 && (
          <ul>
            {risks.map(({ id, detail, targets, risk, hints }) => (
              <li>
                <b>{id}</b> <span class="pg-step-detail">{detail}</span> <Risk level={risk} hints={hints} />
                {targets.length > 0 && (
                  <span class="pg-targets">
                    on <Ids ids={targets} />
                  </span>
                )}
              </li>
            ))}
          </ul>
        )}
        {others.length > 0 && (
          <p>
            It can {risks.length > 0 && 'also '}reach <Ids ids={others} />.
          </p>
        )}
        {remark !== undefined && <p>{remark}</p>}
        {mayRunTwice && <MayRunTwice />}
        <p class="pg-claims">
          {request.notice} <SiteLink to="/r/approval-states-claims/">Why it says so</SiteLink>
        </p>
      </div>
      <details open={session.server.isWatched}>
        <summary>What would be sent</summary>
        <Json value={sent} label="The runnable and its settings" />
      </details>
      <footer>
        <span class="pg-aside">Denying sends nothing.</span>
        <button type="button" class="button" data-testid="deny" autofocus onClick={() => answer(false)}>
          Deny
        </button>
        <button type="button" class="button primary" data-testid="approve" onClick={() => answer(true)}>
          Approve
        </button>
      </footer>
    </dialog>
  );
}

function MayRunTwice(): JSX.Element {
  const { runner } = useSession();
  return (
    <>
      <p>
        It has no idempotency key, so it could run twice: if the connection breaks before the answer begins, the browser
        sends the request again by itself.{' '}
        <SiteLink to="/build/inspect-a-server/">The relay of pilotage inspect</SiteLink> avoids that.
      </p>
      <p>
        <label>
          <input type="checkbox" onChange={(event) => (runner.acceptsRepeats.value = event.currentTarget.checked)} /> Do
          not ask about this again until I reconnect
        </label>
      </p>
    </>
  );
}

function Ids({ ids }: { ids: readonly string[] }): JSX.Element {
  return <code translate={false}>{ids.join(', ')}</code>;
}

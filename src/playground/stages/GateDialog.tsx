import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ApprovalRequest } from '../../host/gate.ts';
import { Icon } from '../parts/Icon.tsx';
import { Json } from '../parts/Json.tsx';
import { SiteLink } from '../parts/Name.tsx';
import { Risk } from '../parts/Risk.tsx';
import { once } from '../parts/once.ts';
import { usePlayground } from '../state/context.ts';
import { stateCase } from './gate-case.ts';

/** Asks for approval while the Host holds a risky request back. */
export function GateDialog(): JSX.Element | null {
  const request = usePlayground().gate.pending.value;
  return request ? <Question request={request} /> : null;
}

function Question({ request }: { request: ApprovalRequest }): JSX.Element {
  const { gate } = usePlayground();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing before removal gives the focus back to where it was.
    return () => element?.close();
  }, []);
  const { question, reason, risks, remark } = stateCase(request);
  const { program, ref, input } = request;

  return (
    <dialog
      ref={dialog}
      class="pg-gate"
      data-testid="gate"
      aria-labelledby="pg-gate-question"
      aria-describedby="pg-gate-case"
      onCancel={() => gate.answer(false)}
    >
      <p class="eyebrow">
        <Icon name="gate" /> The Host’s risk gate
      </p>
      <h2 id="pg-gate-question">{question}</h2>
      <div id="pg-gate-case">
        <p>{reason}</p>
        {risks.length > 0 && (
          <ul>
            {risks.map(({ id, detail, risk }) => (
              <li>
                <b>{id}</b> <span class="pg-step-detail">{detail}</span> <Risk level={risk} />
              </li>
            ))}
          </ul>
        )}
        {remark !== undefined && <p>{remark}</p>}
        <p class="pg-claims">
          {request.notice} <SiteLink to="/r/approval-states-claims/">Why it says so</SiteLink>
        </p>
      </div>
      <details>
        <summary>What would be sent</summary>
        <Json value={{ flow: program, program_ref: ref, input }} label="The runnable and its input" />
      </details>
      <footer>
        <span class="pg-aside">Denying sends nothing.</span>
        <button type="button" class="button" data-testid="deny" autofocus onClick={() => gate.answer(false)}>
          Deny
        </button>
        <button type="button" class="button primary" data-testid="approve" onClick={once(() => gate.answer(true))}>
          Approve
        </button>
      </footer>
    </dialog>
  );
}

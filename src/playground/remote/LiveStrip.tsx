import type { JSX } from 'preact';
import { useSession } from '../context.ts';
import { SiteLink } from '../parts/Name.tsx';
import type { PlaygroundSession } from '../session/session.ts';
import type { StageVerdict } from '../stages/verdicts.ts';
import type { Remote, Trouble } from './remote.ts';

function stateOf({ status, waited }: PlaygroundSession, trouble: Trouble | undefined): StageVerdict {
  if (status.value === 'starting') return { tone: 'idle', text: 'Connecting…' };
  if (status.value !== 'ready') return { tone: 'idle', text: 'Not connected' };
  if (waited.value > 1) return { tone: 'warn', text: 'Waiting for' };
  if (trouble) return { tone: 'error', text: trouble === 'silent' ? 'No answer from' : 'Token refused by' };
  return { tone: 'ok', text: 'Live' };
}

/** Says whose server is live. It stands above every pane, at every width. */
export function LiveStrip({ remote }: { remote: Remote }): JSX.Element {
  const session = useSession();
  const status = session.status.value;
  const live = status === 'ready' ? remote.live.value : undefined;
  const { tone, text } = stateOf(session, remote.trouble.value);
  return (
    <section class={`rm-strip tone-${tone}`} data-testid="live" aria-label="Connection">
      <p role="status">
        <b>{text}</b>{' '}
        {live ? (
          <>
            <bdi translate={false}>{live.name}</bdi> at <code translate={false}>{live.place}</code>{' '}
            <span class="rm-wide">MCP {live.revision}. Runs are real.</span>
          </>
        ) : (
          status !== 'starting' && <span class="rm-wide">Nothing is sent until you press Connect.</span>
        )}
      </p>
      {live && <SiteLink to={`/vectors/#endpoint=${encodeURIComponent(live.address)}`}>Check conformance</SiteLink>}
      {(live || status === 'starting') && (
        <button type="button" class="button small" onClick={() => session.abandon()}>
          {live ? 'Disconnect' : 'Cancel'}
        </button>
      )}
    </section>
  );
}

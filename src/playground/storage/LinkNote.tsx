import type { JSX } from 'preact';
import { count } from '../../protocol/wording.ts';
import { usePlayground } from '../context.ts';
import './link-note.css';

/** Says, above Run, what a press will do for the link that is open. */
export function LinkNote(): JSX.Element | null {
  const { replay, session } = usePlayground();
  const { noun } = session.value;
  if (replay.hasValidated.value) {
    return (
      <p class="pg-link-note">
        Validate shows the same answer as the page you came from. Press Run to run this {noun}.
      </p>
    );
  }
  const { calls = [], call } = replay.next.value ?? {};
  if (!call && calls.length === 0) return null;
  const tools = [...new Set(calls.map(({ tool }) => tool))].join(', ');
  return (
    <p class="pg-link-note">
      <b>Press Run</b> to{' '}
      {calls.length > 0 && (
        <>
          make {count(calls.length, 'earlier call')} (<code translate={false}>{tools}</code>) and then{' '}
        </>
      )}
      {call ? (
        <>
          repeat the page’s call of <code translate={false}>{call.tool}</code>.
        </>
      ) : (
        `run this ${noun}.`
      )}
    </p>
  );
}

import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { AgentCall, GateStatus } from '../../gate/calls.ts';
import { count } from '../../protocol/wording.ts';
import { verdictOf } from './call-facts.ts';

/** While the page follows an agent, it lists only this many calls. A thousand would make each new call slow to draw. */
const LISTED_WHILE_FOLLOWING = 50;

interface Props {
  status: GateStatus | undefined;
  calls: readonly AgentCall[];
  /** The number of the call on show. */
  current: number | undefined;
  /** Whether each new call of a live agent is put on show. Picking a call ends that. */
  isFollowing: boolean;
  pick(number: number): void;
}

/** The agent's calls, oldest first. The arrow keys step through them. */
export function CallList({ status, calls, current, isFollowing, pick }: Props): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  // Preact skips an element that it has drawn before, which keeps a long list quick.
  const rows = useMemo(() => new WeakMap<AgentCall, JSX.Element>(), [status?.manifest]);
  const rowOf = (call: AgentCall): JSX.Element | undefined => {
    if (!status || call.number === current) return status && row(call, status, true);
    if (!rows.has(call)) rows.set(call, row(call, status, false));
    return rows.get(call);
  };
  useLayoutEffect(() => {
    const button = list.current?.querySelector<HTMLElement>('[aria-current]');
    button?.scrollIntoView({ block: 'nearest' });
    if (list.current?.contains(document.activeElement)) button?.focus();
  }, [current, isFollowing]);

  const onClick = ({ target }: MouseEvent): void => {
    const number = target instanceof Element && target.closest('button')?.dataset.call;
    if (number) pick(Number(number));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const at = calls.findIndex(({ number }) => number === current);
    const to = calls[{ ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: calls.length - 1 }[event.key] ?? -1];
    if (!to) return;
    event.preventDefault();
    pick(to.number);
  };
  const unlisted = isFollowing ? Math.max(calls.length - LISTED_WHILE_FOLLOWING, 0) : 0;
  const lastUnlisted = calls[unlisted - 1];
  const showEarlier = (number: number): void => {
    list.current?.querySelector('button')?.focus();
    pick(number);
  };
  return (
    <>
      {lastUnlisted && (
        <p>
          <button type="button" class="button small" onClick={() => showEarlier(lastUnlisted.number)}>
            Show {count(unlisted, 'earlier call')}
          </button>
        </p>
      )}
      <ol ref={list} class="watch-calls" data-testid="calls" aria-label="The agent’s calls" {...{ onClick, onKeyDown }}>
        {calls.slice(unlisted).map(rowOf)}
      </ol>
    </>
  );
}

function row(call: AgentCall, status: GateStatus, isCurrent: boolean): JSX.Element {
  const { tone, text } = verdictOf(call, status);
  return (
    <li key={call.number} class={`tone-${tone}`}>
      <button type="button" data-call={call.number} aria-current={isCurrent || undefined} tabIndex={isCurrent ? 0 : -1}>
        <span class="watch-number">{call.number}</span> <code translate={false}>{call.tool}</code>{' '}
        <span class="watch-verdict">
          {text}
          {call.approval?.approved && ' (approved)'}
        </span>
      </button>
    </li>
  );
}

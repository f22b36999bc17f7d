import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { AgentCall, GateStatus } from '../../gate/calls.ts';
import { verdictOf } from './call-facts.ts';

interface Props {
  status: GateStatus | undefined;
  calls: readonly AgentCall[];
  /** The number of the call on show. */
  current: number | undefined;
  pick(number: number): void;
}

/** The agent's calls, oldest first. The arrow keys step through them. */
export function CallList({ status, calls, current, pick }: Props): JSX.Element {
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
  }, [current]);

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
  return (
    <ol ref={list} class="watch-calls" data-testid="calls" aria-label="The agent’s calls" {...{ onClick, onKeyDown }}>
      {calls.map(rowOf)}
    </ol>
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

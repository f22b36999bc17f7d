import { useLayoutEffect } from 'preact/hooks';
import type { Pane } from '../state/view.ts';

/** Runs on Ctrl+Enter or Cmd+Enter, from anywhere but a dialog or a part that gives those keys its own meaning. */
export function useRunShortcut(run: () => void): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
      event.preventDefault();
      if (!event.repeat && !document.querySelector('dialog[open]')) run();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [run]);
}

/** When a narrow screen turns to another pane, the focus goes to its tab, and is not lost with the pane it was in. */
export function useFocusFollowsPane(pane: Pane): void {
  useLayoutEffect(() => {
    if (document.activeElement?.getClientRects().length !== 0) return;
    document.querySelector<HTMLElement>('.pg-panes [aria-selected="true"]')?.focus();
  }, [pane]);
}

import { useComputed, useSignal, useSignalEffect } from '@preact/signals';
import type { Playground } from './playground.ts';

/** Whether a phone shows the world among the stages, and how to put it away. */
export interface ChangedWorld {
  readonly isShown: boolean;
  dismiss(): void;
}

/** Shows the world that the latest Run has changed, until the reader puts it away or goes on with other text. */
export function useChangedWorld({ session, workspace }: Playground): ChangedWorld {
  const dismissed = useSignal<number | undefined>(undefined);
  const dismiss = (): void => void (dismissed.value = session.peek().history.runs.peek().at(-1)?.number);
  const text = useComputed(() => workspace.current.value.work.text);
  useSignalEffect(() => {
    void [text.value, session.value];
    dismiss();
  });
  const isShown = useComputed(() => {
    const { history, profile, selection } = session.value;
    const run = history.shown.value;
    if (!run || run.number !== history.runs.value.at(-1)?.number || run.number === dismissed.value) return false;
    return selection.cursor.value === undefined && profile?.world.isChangedBy?.(run, session.value) === true;
  }).value;
  return { isShown, dismiss };
}

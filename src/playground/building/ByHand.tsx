import { useSignal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { usePlayground } from '../state/context.ts';
import { reportAdvance, type Advance, type Report } from './advance.ts';
import { Automations } from './Automations.tsx';
import { Controls } from './Controls.tsx';

/** The controls of the world outside, what came of the last one used, and the automations that they set off. */
export function ByHand(): JSX.Element {
  const { engine, runner, selection, server, view } = usePlayground();
  const report = useSignal<Report | undefined>(undefined);
  const summary = useRef<HTMLElement>(null);
  useSignalEffect(() => {
    void engine.sessions.value;
    report.value = undefined;
  });

  const advance: Advance = async (args) => {
    const since = server.world.peek().time;
    // The button that removes an automation goes with it.
    if ('remove_automation' in args) summary.current?.focus();
    report.value = reportAdvance(args, await runner.call('world_advance', args), since);
    if (selection.cursor.peek() !== undefined) selection.clear();
  };
  const reset = (): void => {
    engine.restart();
    report.value = { ok: true, text: 'The building is back at its start.' };
  };

  return (
    <>
      <details
        open={view.handControls.value}
        onToggle={(event) => (view.handControls.value = event.currentTarget.open)}
      >
        <summary id="hv-by-hand" ref={summary}>
          Change the world by hand
        </summary>
        <Controls advance={advance} reset={reset} />
      </details>
      <p class={report.value?.ok === false ? 'hv-report hv-failed' : 'hv-report'} role="status">
        {report.value?.text}
      </p>
      <Automations advance={advance} />
    </>
  );
}

import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { usePlayground } from '../../../context.ts';
import type { Session } from '../../../session/session.ts';
import { buildingOf } from './building.ts';
import { reportAdvance, type Advance, type Report } from './advance.ts';
import { Automations } from './Automations.tsx';
import { Controls } from './Controls.tsx';

/** The controls of the world outside, what came of the last one used, and the automations that they set off. */
export function ByHand(): JSX.Element {
  const playground = usePlayground();
  const session = playground.session.value;
  const { runner, selection } = session;
  const isOpen = playground.view.panel('controls');
  const latest = useSignal<{ session: Session; report: Report } | undefined>(undefined);
  const report = latest.value?.session === session ? latest.value.report : undefined;
  const summary = useRef<HTMLElement>(null);
  const answer = useRef<HTMLDivElement>(null);
  const { world } = buildingOf(session);
  useEffect(() => {
    if (world.value.deployed_automations.length > 0) answer.current?.scrollIntoView({ block: 'nearest' });
  }, [world.value.deployed_automations.length]);

  const advance: Advance = async (args) => {
    const since = world.peek().time;
    // The button that removes an automation goes with it.
    if ('remove_automation' in args) summary.current?.focus({ preventScroll: true });
    latest.value = { session, report: reportAdvance(args, await runner.call('world_advance', args), since) };
    if (selection.cursor.peek() !== undefined) selection.clear();
  };
  const reset = (): void => {
    playground.renew({ message: 'The building was reset. Its Runs, automations and promotions went with it.' });
    latest.value = {
      session: playground.session.peek(),
      report: { ok: true, text: 'The building is back at its start.' },
    };
  };

  return (
    <>
      <details open={isOpen.value} onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
        <summary id="hv-by-hand" ref={summary}>
          Change the world by hand
        </summary>
        <Controls advance={advance} reset={reset} />
      </details>
      <p class={report?.ok === false ? 'hv-report hv-failed' : 'hv-report'} role="status">
        {report?.text}
      </p>
      <div ref={answer} class="hv-deployed">
        <Automations key={session} advance={advance} />
      </div>
    </>
  );
}

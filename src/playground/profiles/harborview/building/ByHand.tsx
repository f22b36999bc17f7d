import { useComputed, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { usePlayground } from '../../../context.ts';
import type { PlaygroundSession } from '../../../session/session.ts';
import { buildingOf } from './building.ts';
import { reportAdvance, type Advance, type AdvanceReport } from './advance.ts';
import { Automations } from './Automations.tsx';
import { Controls } from './Controls.tsx';
import { Messages } from './Messages.tsx';
import { sceneOf } from './scene.ts';

/** The controls of the world outside, what came of the last one used, the automations, and the messages sent. */
export function ByHand(): JSX.Element {
  const playground = usePlayground();
  const session = playground.session.value;
  const { runner, selection, history } = session;
  const isOpen = playground.view.panel('controls');
  const latest = useSignal<{ session: PlaygroundSession; report: AdvanceReport } | undefined>(undefined);
  const report = latest.value?.session === session ? latest.value.report : undefined;
  const summary = useRef<HTMLElement>(null);
  const answers = useRef<HTMLDivElement>(null);
  const building = buildingOf(session);
  const { world } = building;
  const { messages } = sceneOf(building, history.shown.value, selection.cursor.value);
  const deployed = world.value.deployed_automations;
  const isDeploying = useComputed(() => playground.workspace.current.value.work.mode === 'deploy').value;
  const reveal = (selector: string): void => {
    answers.current?.querySelector(selector)?.scrollIntoView({ block: 'nearest' });
  };
  useEffect(() => {
    if (report) answers.current?.scrollIntoView({ block: 'nearest' });
  }, [report]);
  useEffect(() => reveal('.hv-message'), [messages.length]);
  useEffect(() => reveal('.hv-automation:last-child'), [deployed.at(-1)?.ref]);

  const advance: Advance = async (args) => {
    const since = world.peek().time;
    latest.value = { session, report: reportAdvance(args, await runner.call('world_advance', args), since) };
    if (selection.cursor.peek() !== undefined) selection.clear();
  };
  const reset = (): void => {
    playground.renew({ message: 'The building was reset. Its Runs, automations and promotions were removed.' });
    latest.value = {
      session: playground.session.peek(),
      report: { ok: true, text: 'The building is back at its start.' },
    };
  };

  return (
    <>
      {!session.server.isWatched && (
        <details open={isOpen.value} onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
          <summary id="hv-by-hand" ref={summary}>
            Change the world by hand
          </summary>
          <Controls advance={advance} reset={reset} />
        </details>
      )}
      <div
        ref={answers}
        class="hv-answers"
        data-roomy={isDeploying || deployed.length > 0 || undefined}
        role="group"
        aria-label="What has happened in the building"
        tabIndex={report || deployed.length + messages.length > 0 ? 0 : undefined}
      >
        <p class={report?.ok === false ? 'hv-report hv-failed' : 'hv-report'} role="status">
          {report?.text}
        </p>
        <Automations key={session} advance={advance} leave={() => summary.current?.focus({ preventScroll: true })} />
        <Messages messages={messages} />
      </div>
    </>
  );
}

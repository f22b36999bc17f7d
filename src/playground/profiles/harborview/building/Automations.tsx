import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { WorldStatus } from '../../../../engines/harborview/grammar/wire.ts';
import { isObject } from '../../../../protocol/json.ts';
import { usePlayground, useSession } from '../../../context.ts';
import { resultOf } from '../../../session/run.ts';
import type { Advance } from './advance.ts';
import { buildingOf } from './building.ts';
import { timeOf } from './scene.ts';

const MOST_FIRINGS = 4;

interface Props {
  automation: WorldStatus['deployed_automations'][number];
  remove(): void;
}

function Automation({ automation: { ref, name, trigger, fired }, remove }: Props): JSX.Element {
  const { session, showRun } = usePlayground();
  const { history } = session.value;
  const firings = history.runs.value.filter((run) => run.origin === 'firing' && run.ref === ref);
  return (
    <li class="hv-automation">
      <span>
        {name !== undefined && <b>{name} </b>}
        <code>{ref}</code> {'event' in trigger ? 'on' : 'at'}{' '}
        <code>{'event' in trigger ? trigger.event : trigger.schedule}</code>
      </span>
      <button type="button" class="button small quiet" aria-label={`Remove ${ref}`} onClick={remove}>
        Remove
      </button>
      <span class="hv-firings">
        {fired === 0 ? 'Has not fired' : `Fired ${fired === 1 ? 'once' : `${fired} times`}`}
        {firings.slice(-MOST_FIRINGS).map((run) => {
          const outcome = resultOf(run)?.outcome;
          return (
            <button
              key={run.number}
              type="button"
              class="button small"
              aria-current={run.number === history.shown.value?.number}
              onClick={() => showRun(run.number)}
            >
              <span class="sr-only">Open the firing at </span>
              {timeOf(run)}
              {outcome?.ok === false && <span class="hv-failed"> {outcome.status}</span>}
            </button>
          );
        })}
      </span>
    </li>
  );
}

/** The deployed automations. One that was removed keeps its place for a while, with the way to deploy it again. */
export function Automations({ advance }: { advance: Advance }): JSX.Element | null {
  const session = useSession();
  const { runner, history } = session;
  const deployed = buildingOf(session).world.value.deployed_automations;
  /** The height that each had, so that nothing below it moves. */
  const [removed, setRemoved] = useState<Record<string, number | undefined>>({});
  const refs = [...new Set([...deployed.map(({ ref }) => ref), ...Object.keys(removed)])].sort();
  if (refs.length === 0) return null;

  const forget = (ref: string): void => setRemoved(({ [ref]: _forgotten, ...rest }) => rest);
  const remove = (ref: string): void => {
    setRemoved({
      ...removed,
      [ref]: document.querySelector('.hv-automations')?.children[refs.indexOf(ref)]?.clientHeight,
    });
    advance({ remove_automation: ref });
  };
  const restore = async (ref: string): Promise<void> => {
    const { program: flow, input } = history.byRef.get(ref) ?? {};
    const answer = await runner.call('run_flow', { flow, ...(input !== undefined && { input }), mode: 'deploy' });
    if (answer.type === 'result' && isObject(answer.value.outcome) && answer.value.outcome.ok) forget(ref);
  };

  return (
    <section class="hv-section">
      <h3 class="eyebrow">Automations</h3>
      <ul class="hv-list hv-automations" aria-label={deployed.length > 0 ? 'Automations' : undefined}>
        {refs.map((ref) => {
          const automation = deployed.find((it) => it.ref === ref);
          if (automation) return <Automation key={ref} automation={automation} remove={() => remove(ref)} />;
          return (
            <li key={ref} class="hv-removed-automation" style={{ minHeight: removed[ref] }}>
              <button
                type="button"
                class="button small"
                title="Deploy it again, under a new ref"
                onClick={() => restore(ref)}
              >
                Undo
              </button>
              <button type="button" class="button small quiet" onClick={() => forget(ref)}>
                Dismiss
              </button>
              <span>One was removed.</span>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

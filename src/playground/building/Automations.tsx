import type { JSX } from 'preact';
import type { WorldStatus } from '../../engines/harborview/grammar/wire.ts';
import { usePlayground } from '../state/context.ts';
import { resultOf } from '../state/run.ts';
import type { Advance } from './advance.ts';
import { timeOf } from './scene.ts';

const MOST_FIRINGS = 4;

interface Props {
  automation: WorldStatus['deployed_automations'][number];
  remove(): void;
}

function Automation({ automation: { ref, trigger, fired }, remove }: Props): JSX.Element {
  const { history, showRun } = usePlayground();
  const firings = history.runs.value.filter((run) => run.origin === 'firing' && run.ref === ref);
  return (
    <li class="hv-automation">
      <span>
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

/** The deployed automations, each with its trigger and its latest firings. */
export function Automations({ advance }: { advance: Advance }): JSX.Element | null {
  const automations = usePlayground().server.world.value.deployed_automations;
  if (automations.length === 0) return null;
  return (
    <section class="hv-section">
      <h3 class="eyebrow">Automations</h3>
      <ul class="hv-list" aria-label="Automations">
        {automations.map((automation) => (
          <Automation
            key={automation.ref}
            automation={automation}
            remove={() => advance({ remove_automation: automation.ref })}
          />
        ))}
      </ul>
    </section>
  );
}

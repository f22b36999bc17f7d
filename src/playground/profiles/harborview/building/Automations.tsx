import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { WorldStatus } from '../../../../engines/harborview/grammar/wire.ts';
import { isObject } from '../../../../protocol/json.ts';
import { usePlayground, useSession } from '../../../context.ts';
import { resultOf } from '../../../session/run.ts';
import type { Advance } from './advance.ts';
import { buildingOf } from './building.ts';
import { timeOf } from './scene.ts';

const MOST_FIRINGS = 3;

type Deployed = WorldStatus['deployed_automations'][number];

interface Props {
  automation: Deployed;
  /** Is told the height of the entry. */
  remove(height: number | undefined): void;
}

function Automation({ automation: { ref, name, trigger, fired }, remove }: Props): JSX.Element {
  const { session, showRun } = usePlayground();
  const { history, server } = session.value;
  const firings = history.runs.value.filter((run) => run.origin === 'firing' && run.ref === ref && !server.isWatched);
  return (
    <li class="hv-automation">
      <span>
        {name !== undefined && <b>{name} </b>}
        <code>{ref}</code> {'event' in trigger ? 'on' : 'at'}{' '}
        <code>{'event' in trigger ? trigger.event : trigger.schedule}</code>{' '}
        <span class="hv-fired">
          {fired === 0 ? 'Has not fired' : `Fired ${fired === 1 ? 'once' : `${fired} times`}`}
        </span>
      </span>
      {!server.isWatched && (
        <button
          type="button"
          class="button small quiet"
          aria-label={`Remove ${ref}`}
          onClick={({ currentTarget }) => remove(currentTarget.parentElement?.offsetHeight)}
        >
          Remove
        </button>
      )}
      {firings.length > 0 && (
        <span class="hv-firings">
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
                {timeOf(run)} <small>Run {run.number}</small>
                {outcome?.ok === false && <span class="hv-failed"> {outcome.status}</span>}
              </button>
            );
          })}
        </span>
      )}
    </li>
  );
}

interface Removal extends Pick<Deployed, 'ref' | 'name'> {
  /** The height that its entry had, so that nothing below it moves. */
  readonly height: number | undefined;
}

/** Stands where an automation was. Its buttons keep away from the place of Remove, which a second tap would meet. */
function Removed({ removal: { ref, name, height }, forget }: { removal: Removal; forget(): void }): JSX.Element {
  const { runner, history } = useSession();
  const undo = useRef<HTMLButtonElement>(null);
  const isRestoring = useRef(false);
  useEffect(() => {
    // The focus went with the button that was pressed.
    if (document.activeElement === document.body) undo.current?.focus({ preventScroll: true });
  }, []);
  const restore = async (): Promise<void> => {
    if (isRestoring.current) return;
    isRestoring.current = true;
    const { program: flow, input } = history.byRef.get(ref) ?? {};
    const answer = await runner.call('run_flow', { flow, ...(input !== undefined && { input }), mode: 'deploy' });
    isRestoring.current = false;
    if (answer.type === 'result' && isObject(answer.value.outcome) && answer.value.outcome.ok) forget();
  };
  return (
    <li class="hv-removed-automation" style={{ minHeight: height }}>
      <button ref={undo} type="button" class="button small" title="Deploy it again, under a new ref" onClick={restore}>
        Undo
      </button>
      <button type="button" class="button small quiet" onClick={forget}>
        Dismiss
      </button>
      <span>
        <b>{name ?? ref}</b> was removed.
      </span>
    </li>
  );
}

/** The deployed automations, and those that were removed here. `leave` takes the focus from an entry that goes. */
export function Automations({ advance, leave }: { advance: Advance; leave(): void }): JSX.Element | null {
  const deployed = buildingOf(useSession()).world.value.deployed_automations;
  const [removals, setRemovals] = useState<readonly Removal[]>([]);
  const refs = [...new Set([...deployed, ...removals].map(({ ref }) => ref))].sort();
  if (refs.length === 0) return null;

  const entry = (ref: string): JSX.Element | undefined => {
    const automation = deployed.find((it) => it.ref === ref);
    const removal = removals.find((it) => it.ref === ref);
    const remove = (height: number | undefined): void => {
      if (removal) return;
      setRemovals([...removals, { ref, name: automation?.name, height }]);
      advance({ remove_automation: ref });
    };
    const forget = (): void => {
      leave();
      setRemovals((all) => all.filter((it) => it !== removal));
    };
    if (automation) return <Automation key={ref} automation={automation} remove={remove} />;
    return removal && <Removed key={ref} removal={removal} forget={forget} />;
  };

  return (
    <section class="hv-section">
      <h3 class="eyebrow">Automations</h3>
      <ul class="hv-list" aria-label={deployed.length > 0 ? 'Automations' : 'Removed'}>
        {refs.map(entry)}
      </ul>
    </section>
  );
}

import type { JSX } from 'preact';
import { Icon } from '../../../parts/Icon.tsx';
import { usePlayground } from '../../../context.ts';
import { OPEN, type Mission, type ScreenPart } from './mission.ts';
import type { Missions } from './missions.ts';
import { Words } from './Words.tsx';

const SPOKEN = { met: 'Done: ', open: 'To do: ', missed: 'Not yet: ' };

/** The goals of a mission, each with its status, and with the reason if it was missed. */
export function Goals({ missions, mission }: { missions: Missions; mission: Mission }): JSX.Element {
  const { view } = usePlayground();
  const goTo = (place: ScreenPart): void => {
    if (place !== 'controls') return view.openDrawer(place);
    view.panel('controls').value = true;
    view.pane.value = 'world';
    requestAnimationFrame(() => {
      const summary = document.getElementById('hv-by-hand');
      summary?.focus();
      summary?.parentElement?.scrollIntoView({ block: 'nearest' });
    });
  };
  const statuses = missions.statuses.value;
  const upcoming = statuses.findIndex(({ state }) => state !== 'met');
  return (
    <ol class="ms-goals" aria-label="Goals" aria-live="polite">
      {mission.goals.map(({ text, place }, index) => {
        const status = statuses[index] ?? OPEN;
        return (
          <li key={text} data-state={status.state} aria-current={index === upcoming && 'step'} aria-atomic="true">
            <span class="ms-mark" aria-hidden="true">
              {status.state === 'open' ? index + 1 : <Icon name={status.state === 'met' ? 'check' : 'alert'} />}
            </span>
            <div>
              <span class="sr-only">{SPOKEN[status.state]}</span>
              <Words text={text} />{' '}
              {place && (
                <button type="button" class="pg-link" onClick={() => goTo(place)}>
                  Open the {place}
                </button>
              )}
              {status.state === 'missed' && (
                <p class="ms-why">
                  <Words text={status.why} />
                </p>
              )}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

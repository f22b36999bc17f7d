import type { JSX } from 'preact';
import { Icon } from '../parts/Icon.tsx';
import { usePlayground } from '../state/context.ts';
import { OPEN, type Mission, type Place } from './mission.ts';
import type { Voyage } from './voyage.ts';
import { Words } from './Words.tsx';

const SPOKEN = { met: 'Done: ', open: 'To do: ', missed: 'Not yet: ' };

/** The goals of a mission, each with its verdict, and with the reason if it was missed. */
export function Goals({ voyage, mission }: { voyage: Voyage; mission: Mission }): JSX.Element {
  const { view } = usePlayground();
  const goTo = (place: Place): void => {
    if (place !== 'controls') return view.openDrawer(place);
    view.handControls.value = true;
    view.pane.value = 'building';
    requestAnimationFrame(() => {
      const summary = document.getElementById('hv-by-hand');
      summary?.focus();
      summary?.parentElement?.scrollIntoView({ block: 'nearest' });
    });
  };
  const verdicts = voyage.verdicts.value;
  const upcoming = verdicts.findIndex(({ state }) => state !== 'met');
  return (
    <ol class="ms-goals" aria-label="Goals" aria-live="polite">
      {mission.goals.map(({ text, place }, index) => {
        const verdict = verdicts[index] ?? OPEN;
        return (
          <li key={text} data-state={verdict.state} aria-current={index === upcoming && 'step'} aria-atomic="true">
            <span class="ms-mark" aria-hidden="true">
              {verdict.state === 'open' ? index + 1 : <Icon name={verdict.state === 'met' ? 'check' : 'alert'} />}
            </span>
            <div>
              <span class="sr-only">{SPOKEN[verdict.state]}</span>
              <Words text={text} />{' '}
              {place && (
                <button type="button" class="ms-link" onClick={() => goTo(place)}>
                  Open the {place}
                </button>
              )}
              {verdict.state === 'missed' && (
                <p class="ms-why">
                  <Words text={verdict.why} />
                </p>
              )}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

import type { JSX } from 'preact';
import { Icon } from '../../../parts/Icon.tsx';
import { MISSIONS } from './tasks/index.ts';
import type { Mission } from './mission.ts';
import type { Missions } from './missions.ts';

/** The missions in order, each with whether it is done. */
export function MissionList({ missions, begin }: { missions: Missions; begin(mission: Mission): void }): JSX.Element {
  const done = MISSIONS.filter(({ id }) => missions.completed.value.includes(id));
  const underWay = missions.isSolved.value ? undefined : missions.current.value;
  return (
    <>
      <ol class="ms-list">
        {MISSIONS.map((mission, index) => (
          <li key={mission.id} data-done={done.includes(mission)}>
            <button
              type="button"
              aria-current={mission === (underWay ?? missions.next) && 'step'}
              onClick={() => begin(mission)}
            >
              <span class="ms-mark" aria-hidden="true">
                {done.includes(mission) ? <Icon name="check" /> : index + 1}
              </span>
              <b>{mission.title}</b> <small>{mission === underWay ? 'Under way: go on' : mission.subject}</small>
              {done.includes(mission) && <span class="sr-only">, done</span>}
            </button>
          </li>
        ))}
      </ol>
      <p class="ms-note">
        <span>
          {done.length} of {MISSIONS.length} done. Each mission resets the building and opens a flow of its own. Your
          drafts are kept.
        </span>
        {done.length > 0 && (
          <button type="button" class="pg-link" onClick={() => missions.forget()}>
            Clear my progress
          </button>
        )}
      </p>
    </>
  );
}

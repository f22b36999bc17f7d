import type { JSX } from 'preact';
import { Icon } from '../parts/Icon.tsx';
import { MISSIONS } from './course/index.ts';
import type { Mission } from './mission.ts';
import type { Voyage } from './voyage.ts';

/** The missions as the waypoints of a course. */
export function MissionList({ voyage, begin }: { voyage: Voyage; begin(mission: Mission): void }): JSX.Element {
  const done = MISSIONS.filter(({ id }) => voyage.completed.value.includes(id));
  return (
    <>
      <ol class="ms-course">
        {MISSIONS.map((mission, index) => (
          <li key={mission.id} data-done={done.includes(mission)}>
            <button type="button" aria-current={mission === voyage.next && 'step'} onClick={() => begin(mission)}>
              <span class="ms-mark" aria-hidden="true">
                {done.includes(mission) ? <Icon name="check" /> : index + 1}
              </span>
              <b>{mission.title}</b> <small>{mission.subject}</small>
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
          <button type="button" class="ms-link" onClick={() => voyage.forget()}>
            Clear my progress
          </button>
        )}
      </p>
    </>
  );
}

import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Icon } from '../../../parts/Icon.tsx';
import { SiteLink } from '../../../parts/Name.tsx';
import { Goals } from './Goals.tsx';
import type { Mission } from './mission.ts';
import type { Missions } from './missions.ts';
import { Words } from './Words.tsx';

interface Props {
  missions: Missions;
  mission: Mission;
  /** Folded, it shows only what to do next. */
  isFolded: boolean;
  /** Begins a mission, or goes back to the list. */
  turnTo(mission: Mission | undefined): void;
}

/** The mission that is under way: its task, its goals as they stand, help on request, and at the end its lesson. */
export function Briefing({ missions, mission, isFolded, turnTo }: Props): JSX.Element {
  const hintsShown = useSignal(0);
  const showsSolution = useSignal(false);
  const isSolved = missions.isSolved.value;
  const { hints, solution } = mission;
  const next = missions.next;
  const help = useRef<HTMLDivElement>(null);
  useEffect(() => {
    help.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  }, [hintsShown.value, showsSolution.value]);

  return (
    <div class="ms-body" data-folded={isFolded && !isSolved} data-solved={isSolved}>
      <div class="ms-task">
        {!isSolved && !missions.isSetAside.value && <p>{mission.brief}</p>}
        {!isSolved && missions.isSetAside.value && (
          <p>
            The editor holds a flow from elsewhere, which this mission does not count.{' '}
            <button type="button" class="pg-link" onClick={() => missions.resume()}>
              Back to the mission’s flow
            </button>
          </p>
        )}
        <div role="status">
          {isSolved && (
            <p class="ms-lesson">
              <b>{next ? 'Mission complete.' : 'Mission complete. You have now finished every mission.'}</b>{' '}
              <Words text={mission.lesson} /> <SiteLink to={`/r/${mission.rule}/`}>Read the rule</SiteLink>
            </p>
          )}
        </div>
      </div>
      <Goals missions={missions} mission={mission} />
      <div class="ms-actions">
        {isSolved && next && (
          <button type="button" class="button small primary" onClick={() => turnTo(next)}>
            Next mission <Icon name="right" />
          </button>
        )}
        {isSolved && !next && <SiteLink to="/build/">Connect an agent of your own</SiteLink>}
        {!isSolved && (
          <>
            <button
              type="button"
              class="button small"
              data-repeats
              onClick={() => (hintsShown.value = (hintsShown.value + 1) % (hints.length + 1))}
            >
              {hintsShown.value === 0 ? 'Hint' : hintsShown.value < hints.length ? 'Next hint' : 'Hide hints'}
            </button>
            <button
              type="button"
              class="button small"
              aria-expanded={showsSolution.value}
              onClick={() => (showsSolution.value = !showsSolution.value)}
            >
              Solution
            </button>
          </>
        )}
        <button type="button" class="pg-link" onClick={() => turnTo(mission)}>
          Start over
        </button>
        <button type="button" class="pg-link" onClick={() => turnTo(undefined)}>
          All missions
        </button>
      </div>
      <div class="ms-help" ref={help} aria-live="polite">
        {!isSolved && hintsShown.value > 0 && (
          <div>
            {hints.slice(0, hintsShown.value).map((hint) => (
              <p key={hint}>
                <b>Hint.</b> <Words text={hint} />
              </p>
            ))}
          </div>
        )}
        {!isSolved && showsSolution.value && (
          <ol aria-label="Solution">
            {solution.map(({ text, sample }) => (
              <li key={text}>
                <Words text={text} />{' '}
                {sample && (
                  <button type="button" class="pg-link" onClick={() => missions.open(mission, sample)}>
                    Open this flow
                  </button>
                )}
              </li>
            ))}
          </ol>
        )}
      </div>
    </div>
  );
}

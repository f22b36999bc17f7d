import { useSignal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../../../parts/Icon.tsx';
import { usePlayground } from '../../../context.ts';
import type { Playground } from '../../../playground.ts';
import { isNarrow } from '../../../view.ts';
import { Briefing } from './Briefing.tsx';
import { MISSIONS } from './tasks/index.ts';
import type { Invited } from './MissionBanner.tsx';
import { MissionList } from './MissionList.tsx';
import './missions.css';
import { Missions } from './missions.ts';
import { MissionsButton } from './MissionsButton.tsx';
import { offerOf } from './offer.ts';

/** The missions go on while another server is on screen, so they outlive their panel. */
let theMissions: Missions | undefined;

function startMissions(playground: Playground): Missions {
  const started = new Missions(playground);
  started.watch();
  addEventListener('storage', () => started.reload());
  return started;
}

/** The missions: the list of them, or the one that is under way. */
export function MissionPanel({ offer, isAccepted }: Invited): JSX.Element | null {
  const playground = usePlayground();
  const [missions] = useState(() => (theMissions ??= startMissions(playground)));
  const showsList = useSignal(false);
  const heading = useRef<HTMLHeadingElement>(null);
  const isFolded = useSignal(false);
  const isOpen = playground.view.panel('missions').value;
  useSignalEffect(() => void (offer.value = offerOf(missions)));
  useEffect(() => {
    if (!isAccepted.value) return;
    isAccepted.value = false;
    const { next } = offerOf(missions);
    if (next?.isUnderWay) missions.resume();
    else if (next) missions.begin(next.mission);
    showsList.value = isFolded.value = false;
    playground.view.panel('missions').value = true;
  }, [isAccepted.value]);

  useEffect(() => {
    // A narrow screen has no room for both the briefing and the work, so turning to the work folds it.
    const fold = (event: Event): void => {
      const isIn = (selector: string): boolean =>
        event.composedPath().some((node) => node instanceof Element && node.matches(selector));
      if (isNarrow() && (!isIn('.ms') || isIn('.ms-goals button'))) isFolded.value = true;
    };
    if (isOpen) addEventListener('click', fold);
    return () => removeEventListener('click', fold);
  }, [isOpen]);

  if (!isOpen || !offer.value) return null;

  const mission = showsList.value ? undefined : missions.current.value;
  // The button that changes the view goes with the old view, so the heading takes the focus.
  const turnTo = (next: typeof mission): void => {
    // The list leaves the mission under way as it is, and leads back to it.
    const resumes = showsList.value && next === missions.current.value && !missions.isSolved.value;
    if (resumes) missions.resume();
    else if (next) missions.begin(next);
    showsList.value = next === undefined;
    isFolded.value = false;
    heading.current?.focus();
  };

  return (
    <section class="ms" data-testid="missions" aria-labelledby="ms-title">
      <header class="ms-head">
        <h2 id="ms-title" ref={heading} tabIndex={-1}>
          {mission && (
            <span class="eyebrow">
              <span class="ms-wide">Mission </span>
              {MISSIONS.indexOf(mission) + 1} of {MISSIONS.length}{' '}
            </span>
          )}
          {mission?.title ?? 'The whole loop in ten minutes'}
        </h2>
        {mission && !missions.isSolved.value && (
          <button
            type="button"
            class="button small quiet ms-fold"
            aria-label="Details of the mission"
            aria-expanded={!isFolded.value}
            onClick={() => (isFolded.value = !isFolded.value)}
          >
            <Icon name="down" />
          </button>
        )}
        <MissionsButton />
      </header>
      {mission ? (
        <Briefing
          key={missions.beginnings.value}
          missions={missions}
          mission={mission}
          isFolded={isFolded.value}
          turnTo={turnTo}
        />
      ) : (
        <MissionList missions={missions} begin={turnTo} />
      )}
    </section>
  );
}

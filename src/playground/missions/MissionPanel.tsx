import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { Icon } from '../parts/Icon.tsx';
import { usePlayground } from '../state/context.ts';
import { Briefing } from './Briefing.tsx';
import { MISSIONS } from './course/index.ts';
import { MissionList } from './MissionList.tsx';
import './missions.css';
import { Voyage } from './voyage.ts';

/** The missions: the list of them, or the one that is under way. */
export function MissionPanel(): JSX.Element | null {
  const playground = usePlayground();
  const voyage = useMemo(() => new Voyage(playground), [playground]);
  const heading = useRef<HTMLHeadingElement>(null);
  const isFolded = useSignal(false);
  const isOpen = playground.view.missions.value;
  useEffect(() => voyage.watch(), [voyage]);
  useEffect(() => {
    // The panel stands before its button, where the Tab key would not lead.
    if (document.activeElement?.id === 'missions-button') heading.current?.focus();
  }, [isOpen]);

  useEffect(() => {
    // A narrow screen has no room for both the briefing and the work, so turning to the work folds it.
    const fold = (event: Event): void => {
      const isInside = event.composedPath().some((node) => node instanceof Element && node.matches('.ms'));
      if (!isInside && matchMedia('(width < 62rem)').matches) isFolded.value = true;
    };
    if (isOpen) addEventListener('click', fold);
    return () => removeEventListener('click', fold);
  }, [isOpen]);

  if (!isOpen) return null;

  const mission = voyage.current.value;
  const close = (): void => {
    playground.view.missions.value = false;
    document.getElementById('missions-button')?.focus();
  };
  // The button that changes the view goes with the old view, so the heading takes the focus.
  const turnTo = (next: typeof mission): void => {
    if (next) voyage.begin(next);
    else voyage.leave();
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
        {mission && !voyage.isSolved.value && (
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
        <button type="button" class="button small quiet" aria-label="Hide the missions" onClick={close}>
          <Icon name="cross" />
        </button>
      </header>
      {mission ? (
        <Briefing
          key={voyage.beginnings.value}
          voyage={voyage}
          mission={mission}
          isFolded={isFolded.value}
          turnTo={turnTo}
        />
      ) : (
        <MissionList voyage={voyage} begin={turnTo} />
      )}
    </section>
  );
}

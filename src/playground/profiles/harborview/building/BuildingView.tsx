import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Later } from '../../../parts/Later.tsx';
import { useSession } from '../../../context.ts';
import './building.css';
import { buildingOf } from './building.ts';
import { Caption } from './Caption.tsx';
import './floor-plan.css';
import { FloorPlan } from './FloorPlan.tsx';
import { sceneOf } from './scene.ts';

const TENSES = {
  now: { label: 'Now', tone: '' },
  past: { label: 'Earlier', tone: 'tone-info' },
  rehearsal: { label: 'Rehearsal', tone: 'tone-warn' },
};

/** The building: its floor plan, what it has sent, what is deployed in it, and the controls of the world outside. */
export function BuildingView(): JSX.Element {
  const session = useSession();
  const { history, selection } = session;
  const scene = sceneOf(buildingOf(session), history.shown.value, selection.cursor.value);
  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // The column may have been scrolled down to the controls.
    if (scene.tense !== 'now') title.current?.scrollIntoView({ block: 'nearest' });
  }, [scene.tense]);
  const backToNow = (): void => {
    selection.clear();
    title.current?.focus();
  };

  const { label, tone } = TENSES[scene.tense];
  return (
    <section class="hv" data-testid="building" data-tense={scene.tense} aria-labelledby="hv-title">
      <header class="hv-head">
        <h2 id="hv-title" ref={title} tabIndex={-1}>
          Harborview <small>a simulated building</small>
        </h2>
        <span class={`chip ${tone}`}>
          {session.server.isWatched && scene.tense === 'now' ? 'After this call' : label}
        </span>
      </header>
      <FloorPlan moment={scene.moment} />
      <Caption scene={scene} backToNow={backToNow} />
      <Later load={async () => (await import('./ByHand.tsx')).ByHand} />
    </section>
  );
}

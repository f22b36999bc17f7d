import type { JSX } from 'preact';
import { Value } from '../parts/Json.tsx';
import { usePlayground } from '../state/context.ts';

/** The building as `world_status` last described it. */
export function BuildingPane(): JSX.Element {
  const { time, devices } = usePlayground().server.world.value;
  return (
    <section data-testid="building" aria-label="Building">
      <h2 class="eyebrow">Harborview, {time}</h2>
      {devices.map(({ id, state }) => (
        <p key={id}>
          {id} <Value value={state} />
        </p>
      ))}
    </section>
  );
}

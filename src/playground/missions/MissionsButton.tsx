import type { JSX } from 'preact';
import { usePlayground } from '../state/context.ts';

/** Shows and hides the missions. */
export function MissionsButton(): JSX.Element {
  const { missions } = usePlayground().view;
  return (
    <button
      type="button"
      id="missions-button"
      class="button small"
      aria-expanded={missions.value}
      onClick={() => (missions.value = !missions.value)}
    >
      Missions
    </button>
  );
}

import type { JSX } from 'preact';
import { usePlayground } from '../../../context.ts';
import { Icon } from '../../../parts/Icon.tsx';

/** Opens the missions and hides them. The invitation has one, and so has the panel that takes its place. */
export function MissionsButton(): JSX.Element {
  const isOpen = usePlayground().view.panel('missions');
  return (
    <button
      type="button"
      class="button small quiet ms-toggle"
      title={isOpen.value ? 'Hide the missions' : 'Show all the missions'}
      aria-label="Missions"
      aria-expanded={isOpen.value}
      onClick={() => (isOpen.value = !isOpen.value)}
    >
      {!isOpen.value && 'Missions'} <Icon name={isOpen.value ? 'cross' : 'down'} />
    </button>
  );
}

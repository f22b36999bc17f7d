import type { ComponentChildren, JSX } from 'preact';
import { useSession } from '../../../context.ts';

/** A rectangle of the plan: left, top, width, height. */
export type Box = readonly [number, number, number, number];

interface Props {
  id: string;
  /** Its name and its state, for those who do not see the drawing. */
  label: string;
  box: Box;
  isRemoved: boolean;
  children: ComponentChildren;
}

/** The part of the plan that stands for one device. It lights up with the selection, and picking it selects. */
export function Device({ id, label, box: [x, y, width, height], isRemoved, children }: Props): JSX.Element {
  const { selection } = useSession();
  const pressKey = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') selection.clear();
    if (event.key !== 'Enter' && event.key !== ' ') return;
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    selection.pickTarget(id);
  };
  return (
    <g
      class={isRemoved ? 'hv-device hv-removed' : 'hv-device'}
      transform={`translate(${x} ${y})`}
      data-device={id}
      role="button"
      tabindex={0}
      aria-label={label}
      aria-pressed={selection.targets.value.includes(id)}
      onClick={() => selection.pickTarget(id)}
      onKeyDown={pressKey}
    >
      <title>{id}</title>
      {children}
      <rect class="hv-frame" x={1} y={1} width={width - 2} height={height - 2} rx={4} />
    </g>
  );
}

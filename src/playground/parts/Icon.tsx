import type { JSX } from 'preact';

const PATHS = {
  play: 'M4.5 2.8v10.4L13 8z',
  check: 'M3.5 8.5l3 3 6-7',
  cross: 'M4 4l8 8M12 4l-8 8',
  alert: 'M8 3.5v5.5M8 12.2v.1',
  down: 'M4 6l4 4 4-4',
  left: 'M10 4L6 8l4 4',
  right: 'M6 4l4 4-4 4',
  branch: 'M8 1.8L14.2 8 8 14.2 1.8 8z',
  loop: 'M13.2 9.5A5.4 5.4 0 1 1 12.4 4.8M13 2v3.2H9.8',
  dot: 'M8 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6',
  gate: 'M3 14V3M13 14V3M3 5.5h10M3 11h10M3 11l10-5.5',
} as const;

export type IconName = keyof typeof PATHS;

/** A small picture beside words that say the same. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`pg-icon pg-icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

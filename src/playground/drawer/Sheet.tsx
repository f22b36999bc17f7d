import type { ComponentChildren, JSX } from 'preact';

/** One column of the drawer, which scrolls by itself. */
export function Sheet({
  label,
  narrow,
  children,
}: {
  label: string;
  narrow?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class={narrow ? 'pg-sheet pg-sheet-narrow' : 'pg-sheet'} role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}

/** A line of a list, of which one is chosen. */
export function Choice({
  chosen,
  onChoose,
  children,
}: {
  chosen: boolean;
  onChoose(): void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <button type="button" class="pg-choice" aria-pressed={chosen} onClick={onChoose}>
      {children}
    </button>
  );
}

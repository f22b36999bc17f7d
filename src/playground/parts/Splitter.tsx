import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { loadSizes, saveSize } from '../storage/settings.ts';

/** The size of each pane in percent of the screen, and the direction in which it grows. */
const PANES = {
  program: { usual: 37, least: 22, most: 56, grow: 'ArrowRight', shrink: 'ArrowLeft' },
  world: { usual: 29, least: 18, most: 44, grow: 'ArrowLeft', shrink: 'ArrowRight' },
  more: { usual: 38, least: 18, most: 70, grow: 'ArrowUp', shrink: 'ArrowDown' },
} as const;

const KEY_STEP = 2;

/** The edge of a pane, to drag or to move with the arrow keys. Enter or a double click restores its usual size. */
export function Splitter({ pane, label }: { pane: keyof typeof PANES; label: string }): JSX.Element {
  const { usual, least, most, grow, shrink } = PANES[pane];
  const handle = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<number>(usual);
  const screen = (): HTMLElement | null | undefined => handle.current?.closest('.pg');

  function show(wanted: number | undefined): number | undefined {
    const percent = wanted && Math.round(Math.max(least, Math.min(most, wanted)) * 10) / 10;
    screen()?.style.setProperty(`--${pane}`, percent ? `${percent}%` : '');
    setSize(percent ?? usual);
    return percent;
  }
  const keep = (wanted: number | undefined): void => saveSize(pane, show(wanted));
  useEffect(() => void show(loadSizes()[pane]), []);

  function onPointerMove({ pointerId, clientX, clientY }: PointerEvent): void {
    const box = handle.current?.hasPointerCapture(pointerId) && screen()?.getBoundingClientRect();
    if (!box) return;
    const shares = {
      program: (clientX - box.left) / box.width,
      world: (box.right - clientX) / box.width,
      more: (box.bottom - clientY) / box.height,
    };
    keep(Math.max(1, 100 * shares[pane]));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const sizes = { [grow]: size + KEY_STEP, [shrink]: size - KEY_STEP, Home: least, End: most, Enter: undefined };
    const match = Object.entries(sizes).find(([key]) => key === event.key);
    if (!match || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keep(match[1]);
  }

  return (
    <div
      ref={handle}
      class={`pg-splitter pg-splitter-${pane}`}
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-controls={`pg-${pane}`}
      aria-orientation={pane === 'more' ? 'horizontal' : 'vertical'}
      aria-valuenow={Math.round(size)}
      aria-valuemin={least}
      aria-valuemax={most}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={onPointerMove}
      onDblClick={() => keep(undefined)}
      onKeyDown={onKeyDown}
    />
  );
}

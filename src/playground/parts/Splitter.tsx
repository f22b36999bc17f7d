import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { loadSizes, saveSize } from '../storage/settings.ts';

/** The limits of each pane in percent of the screen, and the direction in which it grows. */
const PANES = {
  program: { least: 22, most: 56, grow: 'ArrowRight', shrink: 'ArrowLeft', side: 'width', axis: 'clientX', sign: 1 },
  world: { least: 18, most: 44, grow: 'ArrowLeft', shrink: 'ArrowRight', side: 'width', axis: 'clientX', sign: -1 },
  more: { least: 18, most: 70, grow: 'ArrowUp', shrink: 'ArrowDown', side: 'height', axis: 'clientY', sign: -1 },
} as const;

const KEY_STEP = 2;

/** The edge of a pane, to drag or to move with the arrow keys. Enter or a double click restores its usual size. */
export function Splitter({ pane, label }: { pane: keyof typeof PANES; label: string }): JSX.Element {
  const { least, most, grow, shrink, side, axis, sign } = PANES[pane];
  const handle = useRef<HTMLDivElement>(null);
  const drag = useRef<{ from: number; size: number; percent?: number }>();
  const [spoken, setSpoken] = useState<number>(least);
  const screen = (): HTMLElement | null | undefined => handle.current?.closest('.pg');
  const shareOf = (pixels = 0): number => (100 * pixels) / (screen()?.getBoundingClientRect()[side] || Infinity);
  // The usual size depends on what else is open, and a pane may get less than it asks for. So it is measured.
  const measure = (): number => shareOf(document.getElementById(`pg-${pane}`)?.getBoundingClientRect()[side]);

  function show(wanted: number | undefined): number | undefined {
    const percent = wanted === undefined ? wanted : Math.round(Math.max(least, Math.min(most, wanted)) * 10) / 10;
    screen()?.style.setProperty(`--${pane}`, percent === undefined ? '' : `${percent}%`);
    return percent;
  }
  const keep = (wanted: number | undefined): void => saveSize(pane, show(wanted));

  useLayoutEffect(() => {
    const kept = loadSizes()[pane];
    if (kept !== undefined) show(kept);
  }, []);
  useEffect(() => {
    const observer = new ResizeObserver(() => setSpoken(Math.round(measure())));
    const element = document.getElementById(`pg-${pane}`);
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    handle.current?.setPointerCapture(event.pointerId);
    drag.current = { from: event[axis], size: measure() };
  }

  function onPointerMove(event: PointerEvent): void {
    if (drag.current) drag.current.percent = show(drag.current.size + sign * shareOf(event[axis] - drag.current.from));
  }

  function onRelease(): void {
    if (drag.current?.percent !== undefined) keep(drag.current.percent);
    drag.current = undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const size = measure();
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
      title="Drag, or use the arrow keys. A double click restores the size."
      aria-label={label}
      aria-controls={`pg-${pane}`}
      aria-orientation={side === 'height' ? 'horizontal' : 'vertical'}
      aria-valuenow={spoken}
      aria-valuemin={least}
      aria-valuemax={most}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={onRelease}
      onPointerCancel={onRelease}
      onDblClick={() => keep(undefined)}
      onKeyDown={onKeyDown}
    />
  );
}

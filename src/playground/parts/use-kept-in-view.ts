import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** The pixels at the foot of a stage over which its body fades out. */
const FADE = 12;

/** Gives a ref whose element is scrolled into view, within its stage alone, whenever it becomes the current one. */
export function useKeptInView<Target extends HTMLElement>(current: boolean): RefObject<Target> {
  const ref = useRef<Target>(null);
  useEffect(() => {
    const frame = ref.current?.closest('.pg-stage-body');
    if (!current || !ref.current || !frame) return;
    const inner = ref.current.getBoundingClientRect();
    const outer = frame.getBoundingClientRect();
    const top = outer.top + parseFloat(getComputedStyle(frame).scrollPaddingTop);
    frame.scrollBy(
      Math.min(inner.left - outer.left, Math.max(0, inner.right - outer.right)),
      Math.min(inner.top - top, Math.max(0, inner.bottom - outer.bottom + FADE)),
    );
  }, [current]);
  return ref;
}

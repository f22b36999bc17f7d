// The small records beside the drafts: mission progress, and the sizes of the panes.
import { decodeProgress, decodeSizes, encodeProgress, encodeSizes, type Progress, type Sizes } from './formats.ts';
import { openStore, type BrowserStore } from './store.ts';

export type { Progress };

const NAME = 'progress';

/** Reads the progress through the missions. A record that cannot be read counts as none. */
export function loadProgress(store: BrowserStore = openStore()): Progress {
  const stored = decodeProgress(store.read(NAME) ?? '');
  return stored.kind === 'readable' ? stored.value : { completed: [] };
}

/** Replaces the record, but never one of a newer release, and a damaged one only once a copy is safe. */
function replace(progress: Progress, store: BrowserStore): boolean {
  const raw = store.read(NAME);
  if (raw !== undefined) {
    const { kind } = decodeProgress(raw);
    if (kind === 'newer' || (kind === 'damaged' && store.write(`${NAME}-damaged:${Date.now()}`, raw))) return false;
  }
  return store.write(NAME, encodeProgress(progress)) === undefined;
}

/** Stores progress, keeping what other tabs have completed. It answers whether it was stored. */
export function saveProgress({ completed, current }: Progress, store: BrowserStore = openStore()): boolean {
  return replace({ completed: [...new Set([...loadProgress(store).completed, ...completed])], current }, store);
}

/** Starts the missions afresh. It answers whether that was stored. */
export function resetProgress(store: BrowserStore = openStore()): boolean {
  return replace({ completed: [] }, store);
}

export function loadSizes(store: BrowserStore = openStore()): Sizes {
  const stored = decodeSizes(store.read('layout') ?? '');
  return stored.kind === 'readable' ? stored.value : {};
}

/** Stores the size of one pane, or forgets it. */
export function saveSize(pane: string, percent: number | undefined, store: BrowserStore = openStore()): void {
  if (decodeSizes(store.read('layout') ?? '').kind === 'newer') return;
  store.write('layout', encodeSizes({ ...loadSizes(store), [pane]: percent }));
}

const SLICE_MS = 10;

const nextTurn: (act: () => void) => unknown = globalThis.setImmediate ?? setTimeout;

/** When the work that now has the thread first asked. */
let sliceStart: number | undefined;
let sleepers = 0;

function startSlice(): number {
  nextTurn(endSlice);
  return (sliceStart = performance.now());
}

function endSlice(): void {
  sliceStart = undefined;
}

/**
 * Await this between pieces of long work. Once that has held the thread for 10 ms, everything else gets a turn. Work
 * that is long too shares those 10 ms, so a turn comes round as often however much of it there is.
 */
export function pause(): Promise<void> | undefined {
  const began = sliceStart ?? startSlice();
  if (performance.now() - began < SLICE_MS / (sleepers + 1)) return undefined;
  endSlice();
  sleepers++;
  return new Promise((resolve) =>
    nextTurn(() => {
      sleepers--;
      startSlice();
      resolve();
    }),
  );
}

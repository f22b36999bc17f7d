import { isArray } from '../protocol/json.ts';
import type { Limits } from './limits.ts';

/** What every Session may keep, however full the process is, so that a few large ones cannot shut out the rest. */
export const RESERVE_BYTES = 128 * 1024;

/** What takes memory: records of Runs, promoted and installed programs, earlier catalogs, and requests in the queue. */
type MemoryKind = 'runs' | 'programs' | 'catalogs' | 'waiting';

let processBytes = 0;

/** Counts what one Session keeps, and adds it to the count of the process. */
export class MemoryUse {
  readonly #bytes: Record<MemoryKind, number> = { runs: 0, programs: 0, catalogs: 0, waiting: 0 };
  readonly #limits: Limits;
  #total = 0;
  #released = false;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  of(use: MemoryKind): number {
    return this.#bytes[use];
  }

  add(use: MemoryKind, bytes: number): void {
    if (this.#released) return;
    this.#bytes[use] += bytes;
    this.#total += bytes;
    processBytes += bytes;
  }

  /** Whether the process has no room left for this Session. */
  get crowded(): boolean {
    return processBytes >= this.#limits.processBytes && this.#total >= RESERVE_BYTES;
  }

  /** Takes the Session out of the count of the process, for good. */
  release(): void {
    processBytes -= this.#total;
    this.#total = 0;
    this.#released = true;
  }
}

/**
 * Estimates, from above, the heap that a value keeps alive. `seen` guards against cycles, and JSON needs none. Counting
 * stops once it has passed `most`.
 */
export function heapSize(root: unknown, most: number, seen?: Set<object>): number {
  const pending = [root];
  let bytes = 0;
  while (pending.length > 0 && bytes <= most) {
    const value = pending.pop();
    if (typeof value === 'string') bytes += 24 + 2 * value.length;
    if (typeof value === 'number') bytes += 16;
    if (typeof value !== 'object' || value === null || seen?.has(value)) continue;
    seen?.add(value);
    if (ArrayBuffer.isView(value)) {
      bytes += value.byteLength;
      continue;
    }
    const members = isArray(value) ? value : membersOf(value);
    bytes += 64 + 12 * members.length;
    for (const member of members) pending.push(member);
  }
  return bytes;
}

function membersOf(value: object): unknown[] {
  if (value instanceof Map || value instanceof Set) return [...value.keys(), ...value.values()];
  return [...Object.keys(value), ...Object.values(value)];
}

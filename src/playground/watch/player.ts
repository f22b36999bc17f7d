import { computed, effect, signal } from '@preact/signals';
import type { Feed } from './feed.ts';

/** How long a call stays on screen while a recording plays. A program takes longer to look at than a lookup. */
const DWELL_MS = { brief: 1400, long: 3200 };
const LONG_ARGUMENTS = 200;

/** Which call is on show. Playing follows a live gate, and goes through any other feed from where it stands. */
export class Player {
  readonly isPlaying;
  readonly #picked = signal<number | undefined>(undefined);
  readonly #feed: Feed;
  readonly #isLive: boolean;

  /** The place in the feed of the call on show, or -1 while there is none. */
  readonly index = computed((): number => {
    const calls = this.#feed.calls.value;
    if (this.#isLive && this.isPlaying.value) return calls.length - 1;
    const found = calls.findIndex(({ number }) => number === this.#picked.value);
    return Math.min(Math.max(found, 0), calls.length - 1);
  });

  constructor(feed: Feed, isLive: boolean, plays: boolean) {
    this.#feed = feed;
    this.#isLive = isLive;
    this.isPlaying = signal(plays);
  }

  readonly pick = (number: number | undefined): void => {
    this.#picked.value = number;
    this.isPlaying.value = false;
  };

  step(by: number): void {
    this.pick(this.#numberAt(by) ?? this.#numberAt(0));
  }

  /** Playing from the last call starts again at the first. */
  readonly toggle = (): void => {
    if (this.isPlaying.peek()) return this.step(0);
    if (this.#numberAt(1) === undefined) this.#picked.value = undefined;
    this.isPlaying.value = true;
  };

  /** Keeps time, and gives the function that ends this. */
  start(): () => void {
    return effect(() => {
      const call = this.#feed.calls.value[this.index.value];
      if (this.#isLive || !this.isPlaying.value || !call) return undefined;
      const dwell = JSON.stringify(call.arguments).length > LONG_ARGUMENTS ? DWELL_MS.long : DWELL_MS.brief;
      const next = this.#numberAt(1);
      const timer = setTimeout(() => (next === undefined ? this.step(0) : (this.#picked.value = next)), dwell);
      return () => clearTimeout(timer);
    });
  }

  #numberAt(offset: number): number | undefined {
    return this.#feed.calls.peek()[this.index.peek() + offset]?.number;
  }
}

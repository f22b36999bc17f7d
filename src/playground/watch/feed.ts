import { batch, signal } from '@preact/signals';
import { CALL_LIMITS, type AgentCall, type GateEvent, type GateStatus, type PageQuestion } from '../../gate/calls.ts';

/** What a recording on the site says of itself, and its wire log. */
export interface Recording {
  readonly title: string;
  /** Who was recorded, and how. */
  readonly about: string;
  /** What the model was asked to do. */
  readonly order: string;
  readonly log: string;
}

/** What is known of an agent's work, whether it comes from a gate, a recording or a file. */
export class Feed {
  readonly status = signal<GateStatus | undefined>(undefined);
  /** Oldest first. */
  readonly calls = signal<readonly AgentCall[]>([]);
  readonly questions = signal<readonly PageQuestion[]>([]);
  /** Why there is nothing, or nothing new, to show. */
  readonly problem = signal<string | undefined>(undefined);
  readonly recording = signal<Recording | undefined>(undefined);
  readonly #kept = new Map<number, { call: AgentCall; size: number }>();
  #size = 0;
  #dropped = 0;

  /** Takes in some events at once. `size` is the length of the text that each came as. */
  take(events: readonly { event: GateEvent; size: number }[]): void {
    batch(() => {
      for (const { event, size } of events) {
        if ('status' in event) this.status.value = event.status;
        else if ('questions' in event) this.questions.value = event.questions;
        else this.#keep(event.call, size);
      }
      if (events.some(({ event }) => 'call' in event)) this.calls.value = [...this.#kept.values()].map((it) => it.call);
    });
  }

  #keep(call: AgentCall, size: number): void {
    if (call.number <= this.#dropped) return;
    this.#size += size - (this.#kept.get(call.number)?.size ?? 0);
    this.#kept.set(call.number, { call, size });
    for (const [number, oldest] of this.#kept) {
      if (this.#kept.size <= CALL_LIMITS.calls && this.#size <= CALL_LIMITS.characters) break;
      this.#kept.delete(number);
      this.#size -= oldest.size;
      this.#dropped = number;
    }
  }
}

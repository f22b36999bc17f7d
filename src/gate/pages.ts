import type { Writable } from 'node:stream';
import { CALL_LIMITS, type AgentCall, type GateEvent, type GateStatus, type PageQuestion } from './calls.ts';

/** A page that has fallen this far behind is cut off. It connects again, and gets what is kept. */
const MOST_UNSENT = 2 * CALL_LIMITS.characters;
const TOO_LARGE = 'This is too large for the gate to keep. The agent got all of it.';

/** The pages that watch the gate, and what a page that comes late has to be told. */
export class Pages {
  readonly #write: (value: unknown) => string;
  readonly #open = new Set<Writable>();
  /** Each call as its event, oldest first. Text has a known size, and is ready to be sent. */
  readonly #calls = new Map<number, string>();
  readonly #latest = { status: '', questions: '' };
  #characters = 0;
  #dropped = 0;
  #onCount: ((count: number) => void) | undefined;

  /** `write` makes JSON of a value, without the server's credentials. */
  constructor(write: (value: unknown) => string) {
    this.#write = write;
  }

  get count(): number {
    return this.#open.size;
  }

  /** Sets the one listener for a page coming or going. */
  onCount(listener: (count: number) => void): void {
    this.#onCount = listener;
  }

  add(page: Writable): void {
    this.#open.add(page);
    page.on('close', () => {
      this.#open.delete(page);
      this.#onCount?.(this.count);
    });
    page.write([this.#latest.status, ...this.#calls.values(), this.#latest.questions].join(''));
    this.#onCount?.(this.count);
  }

  showStatus(status: GateStatus): void {
    this.#send((this.#latest.status = this.#event({ status })));
  }

  showQuestions(questions: readonly PageQuestion[]): void {
    this.#send((this.#latest.questions = this.#event({ questions })));
  }

  showCall(call: AgentCall): void {
    const { number, tool, state, approval, answer } = call;
    if (number <= this.#dropped) return;
    let event = this.#event({ call });
    if (event.length > CALL_LIMITS.charactersEach) {
      const cut = answer && { isError: answer.isError, text: TOO_LARGE };
      event = this.#event({ call: { number, tool: tool.slice(0, 200), arguments: {}, state, approval, answer: cut } });
    }
    this.#characters += event.length - (this.#calls.get(number)?.length ?? 0);
    this.#calls.set(number, event);
    for (const [oldest, text] of this.#calls) {
      if (this.#calls.size <= CALL_LIMITS.calls && this.#characters <= CALL_LIMITS.characters) break;
      this.#calls.delete(oldest);
      this.#characters -= text.length;
      this.#dropped = oldest;
    }
    this.#send(event);
  }

  #event(event: GateEvent): string {
    return `data: ${this.#write(event)}\n\n`;
  }

  #send(event: string): void {
    for (const page of this.#open) {
      if (page.writableLength > MOST_UNSENT) page.destroy();
      else page.write(event);
    }
  }
}

import { signal } from '@preact/signals';
import { isArray } from '../../protocol/json.ts';
import { isRequestError } from '../../protocol/results.ts';
import type { LanguageEntry, Plan, ValidateToolOutput } from '../../protocol/wire.ts';
import { markDiagnostics, readProgram } from '../../text/program.ts';
import { isLong, type Marker } from '../../text/text.ts';
import { NoResult } from './no-result.ts';

/** How long the verdict on older text may stand while the next is awaited. */
const GRACE_MS = 300;

/** Reading a long text at every keystroke would hold the typing up. */
const LONG_TEXT_PAUSE_MS = 250;

/** What is known about one text. */
export interface CheckedText {
  readonly text: string;
  /** Text that cannot be read as a program is never sent. */
  readonly program?: unknown;
  readonly response?: ValidateToolOutput;
  /** Why no response came. With neither, it is still awaited. */
  readonly failure?: NoResult;
  readonly markers: readonly Marker[];
}

/** Joins a text and the answer to it: a response, or the reason for none. */
export function toCheck(text: string, language?: LanguageEntry, answer?: ValidateToolOutput | NoResult): CheckedText {
  // Until the manifest has named the locator, nothing can be said of the text.
  const reading = readProgram(text, language?.locator ?? 'text-range');
  if (!reading.ok) return { text, markers: reading.problems };
  return withAnswer({ text, program: reading.value, markers: [] }, answer);
}

function withAnswer({ text, program }: CheckedText, answer: ValidateToolOutput | NoResult | undefined): CheckedText {
  if (answer instanceof NoResult) return { text, program, failure: answer, markers: [] };
  const diagnostics = answer && !isRequestError(answer) ? answer.diagnostics : [];
  return { text, program, response: answer, markers: markDiagnostics(text, diagnostics) };
}

/** Gives the plan of a check, if its program is valid. */
export function planOf({ response }: CheckedText): Plan | undefined {
  return response && !isRequestError(response) && isArray(response.plan?.steps) ? response.plan : undefined;
}

export function isValid({ response }: CheckedText): boolean {
  return response !== undefined && !isRequestError(response) && response.valid;
}

interface Options {
  language(): LanguageEntry | undefined;
  /** Asks the server. It gives nothing if the server is gone, which is reported elsewhere. */
  ask(program: unknown): Promise<ValidateToolOutput | NoResult | undefined>;
  pauseMs?: number;
  /** Blank text is then neither sent nor marked. */
  skipsBlank?: boolean;
}

/** Validation as one types. */
export class LiveValidation {
  /** The latest answer. */
  readonly latest;
  readonly #options: Options;
  #turn = 0;
  #awaited = '';
  #grace: ReturnType<typeof setTimeout> | undefined;

  constructor(first: CheckedText, options: Options) {
    this.latest = signal(first);
    this.#options = options;
  }

  /** Takes back what was said of other text, when the answer on this one may be long in coming. */
  withdraw(text: string): void {
    if (text === this.latest.peek().text) return;
    this.latest.value = this.#unanswered(text);
  }

  /** Takes what something else has learnt of the text in the editor. No answer that was asked for earlier counts now. */
  adopt(text: string, answer: ValidateToolOutput | NoResult | undefined): void {
    this.#turn++;
    this.#endGrace();
    const unanswered = this.#unanswered(text);
    this.latest.value = unanswered.program === undefined ? unanswered : withAnswer(unanswered, answer);
  }

  /** Validates a text. An answer counts only if nothing newer has been asked since. */
  async check(text: string): Promise<void> {
    const { language, ask } = this.#options;
    const turn = ++this.#turn;
    const pauseMs = Math.max(this.#options.pauseMs ?? 0, isLong(text) ? LONG_TEXT_PAUSE_MS : 0);
    this.#awaited = text;
    this.#grace ??= setTimeout(() => this.withdraw(this.#awaited), pauseMs + GRACE_MS);
    if (pauseMs > 0) await new Promise((resolve) => setTimeout(resolve, pauseMs));
    if (turn !== this.#turn) return;
    const [entry, unanswered] = [language(), this.#unanswered(text)];
    const isProgram = unanswered.program !== undefined;
    const answer = entry && isProgram ? await ask(unanswered.program) : undefined;
    if (turn !== this.#turn) return;
    this.#endGrace();
    if (isProgram && answer === undefined && text === this.latest.peek().text) return;
    this.latest.value = answer === undefined ? unanswered : withAnswer(unanswered, answer);
  }

  #endGrace(): void {
    clearTimeout(this.#grace);
    this.#grace = undefined;
  }

  #unanswered(text: string): CheckedText {
    const { skipsBlank, language } = this.#options;
    return skipsBlank && text.trim() === '' ? { text, markers: [] } : toCheck(text, language());
  }
}

import type { ApprovalRequest } from '../host/gate.ts';
import type { JsonObject } from '../protocol/json.ts';
import { count } from '../protocol/wording.ts';
import type { AgentCall, PageQuestion } from './calls.ts';
import type { Pages } from './pages.ts';
import { elicitationOf, isApproval } from './question.ts';

export const ASKED = ['auto', 'page', 'host'] as const;

export interface ApprovalOptions {
  readonly ask: (typeof ASKED)[number];
  readonly waitSeconds: number;
  /** Names the server in a question. */
  readonly server: string;
  /** Opens the gate's page in a browser. */
  readonly openPage?: () => void;
}

/** Puts a form to the agent's host, and gives its result. It gives nothing once `signal` aborts. */
export type Elicit = (form: JsonObject, signal: AbortSignal) => Promise<unknown>;

type Verdict = NonNullable<AgentCall['approval']>;

/** A page that is reloaded is gone for a moment, and must not lose its question by that. */
const RELOAD_MS = 5000;

const denied = (reason: string): Verdict => ({ approved: false, reason });

const BY_HOST =
  'The user’s MCP host declined the approval question. Some hosts decline without showing the question. If the user saw no question, they can start the gate with "--ask page".';
const NO_FORMS =
  'The gate was started with "--ask host", but this MCP host cannot show an approval question. The user can restart the gate with "--ask page".';
/** The page's address holds its key, so the model is not told where to find it. */
const NO_PAGE =
  'Nobody had the gate’s page open. Ask the user to open it, as the manual’s "Gate your agent" describes.';

/** Asks a person about each risky Run. Whatever is not a yes in time is a no. */
export class Approvals {
  readonly #options: ApprovalOptions;
  readonly #pages: Pages;
  readonly #waiting = new Map<PageQuestion, (verdict: Verdict) => void>();
  readonly #asking = new Set<AbortController>();
  #isClosed = false;
  #lastPageLeft: ReturnType<typeof setTimeout> | undefined;

  constructor(options: ApprovalOptions, pages: Pages) {
    this.#options = options;
    this.#pages = pages;
    pages.onCount((open) => {
      clearTimeout(this.#lastPageLeft);
      if (open > 0) return;
      const seen = [...this.#waiting.values()];
      const closed = denied('The gate’s page was closed before anyone answered.');
      this.#lastPageLeft = setTimeout(() => seen.forEach((settle) => settle(closed)), RELOAD_MS).unref();
    });
  }

  /** `elicit` is absent if the agent's host cannot ask. `cancelled` aborts when the agent gives up. */
  async ask(
    asked: { call: number; request: ApprovalRequest; afterDrift: boolean },
    elicit: Elicit | undefined,
    cancelled: AbortSignal,
  ): Promise<Verdict> {
    const { ask, waitSeconds, server } = this.#options;
    const onPage = ask === 'page' || (ask === 'auto' && (this.#pages.count > 0 || !elicit));
    const ended = new AbortController();
    const end = (): void => ended.abort();
    const timer = setTimeout(end, waitSeconds * 1000);
    cancelled.addEventListener('abort', end);
    this.#asking.add(ended);
    if (cancelled.aborted || this.#isClosed) end();

    let verdict = denied(NO_FORMS);
    if (onPage) verdict = await this.#onPage({ ...asked, id: crypto.randomUUID() }, ended.signal);
    else if (elicit) {
      const result = await elicit(elicitationOf(asked.request, server, asked.afterDrift), ended.signal);
      verdict = isApproval(result) ? { approved: true } : denied(BY_HOST);
    }
    clearTimeout(timer);
    cancelled.removeEventListener('abort', end);
    this.#asking.delete(ended);
    if (cancelled.aborted || this.#isClosed) return denied('The agent gave up on this call before anyone answered.');
    if (!ended.signal.aborted) return verdict;
    const late = `Nobody answered within ${count(waitSeconds, 'second')}.`;
    return denied(onPage && this.#pages.count === 0 ? `${late} ${NO_PAGE}` : late);
  }

  /** Denies all that waits, and all that is asked from now on. */
  close(): void {
    this.#isClosed = true;
    for (const asking of this.#asking) asking.abort();
  }

  /** Takes the page's answer, and tells whether its question was still open. */
  answer(id: unknown, approved: boolean): boolean {
    const [, settle] = [...this.#waiting].find(([question]) => question.id === id) ?? [];
    settle?.({ approved });
    return settle !== undefined;
  }

  #onPage(question: PageQuestion, signal: AbortSignal): Promise<Verdict> {
    return new Promise((resolve) => {
      const settle = (verdict: Verdict): void => {
        if (this.#waiting.delete(question)) this.#pages.showQuestions([...this.#waiting.keys()]);
        resolve(verdict);
      };
      if (signal.aborted) return settle({ approved: false });
      signal.addEventListener('abort', () => settle({ approved: false }));
      if (this.#pages.count === 0 && this.#waiting.size === 0) this.#options.openPage?.();
      this.#waiting.set(question, settle);
      this.#pages.showQuestions([...this.#waiting.keys()]);
    });
  }
}

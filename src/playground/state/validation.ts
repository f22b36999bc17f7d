import { computed, signal } from '@preact/signals';
import { locateDiagnostics } from '../../text/locate.ts';
import { readJson } from '../../text/reader.ts';
import type { Finding } from '../../text/text.ts';
import { isRequestError } from '../../protocol/results.ts';
import type { Plan, ValidateToolOutput } from '../../protocol/wire.ts';
import { outlineFlow } from '../plan/outline.ts';
import { nestPlan, type PlanNode } from '../plan/plan-tree.ts';

/** What is known about one text. Text that is not JSON is never sent, so it has no program and no response. While
 * the engine is down, a program has no response either. */
export interface Check {
  readonly text: string;
  readonly program?: unknown;
  readonly response?: ValidateToolOutput;
  readonly findings: readonly Finding[];
}

/** A plan, ready to be drawn. */
export interface Chart {
  readonly plan: Plan;
  readonly nodes: readonly PlanNode[];
}

/** Joins a text and the engine's answer to it. */
export function toCheck(text: string, response?: ValidateToolOutput): Check {
  const reading = readJson(text);
  if (!reading.ok) return { text, findings: reading.problems };
  const diagnostics = response && !isRequestError(response) ? response.diagnostics : [];
  return { text, program: reading.value, response, findings: locateDiagnostics(text, diagnostics) };
}

/** Gives the plan of a check, if its program is valid. */
export function planOf({ response }: Check): Plan | undefined {
  return response && !isRequestError(response) ? response.plan : undefined;
}

/** Asks the engine. It gives nothing if the engine is gone, which is reported elsewhere. */
type Ask = (program: unknown) => Promise<ValidateToolOutput | undefined>;

/** Validation as one types. */
export class Validation {
  /** The latest answer. Markers follow it at once. */
  readonly latest;
  /** The same, one frame later. The stages follow this, so that drawing a long plan never delays a marker. */
  readonly drawn;
  readonly chart = computed((): Chart | undefined => {
    const check = this.drawn.value;
    const plan = planOf(check);
    return plan && { plan, nodes: nestPlan(plan, outlineFlow(check.program)) };
  });
  readonly #ask: Ask;
  readonly #afterPaint: (task: () => void) => void;
  #turn = 0;

  constructor(first: Check, ask: Ask, afterPaint: (task: () => void) => void) {
    this.latest = signal(first);
    this.drawn = signal(first);
    this.#ask = ask;
    this.#afterPaint = afterPaint;
  }

  /** Takes back what was said of other text, when the answer on this one may be long in coming. */
  withdraw(text: string): void {
    if (text !== this.latest.peek().text) this.drawn.value = this.latest.value = toCheck(text);
  }

  /** Validates a text. An answer counts only if nothing newer has been asked since. */
  async check(text: string): Promise<void> {
    const turn = ++this.#turn;
    const reading = readJson(text);
    const response = reading.ok ? await this.#ask(reading.value) : undefined;
    if (turn !== this.#turn) return;
    if (reading.ok && !response && text === this.latest.peek().text) return;
    this.latest.value = toCheck(text, response);
    this.#afterPaint(() => (this.drawn.value = this.latest.peek()));
  }
}

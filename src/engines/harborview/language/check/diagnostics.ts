import { closestNames, didYouMean, type Repair, type RepairableDiagnostic } from '../../../../protocol/suggest.ts';
import { BOUNDS, type Code } from '../../grammar/index.ts';
import { inDocumentOrder, pointerTo, type Place } from '../places.ts';

/** Repairs, and the hint that says them in words. */
export interface Remedy {
  readonly hint: string;
  readonly repairs: Repair[];
}

/** What to do about a fault. If that takes a search, or needs the whole flow, it is worked out only if it is shown. */
export type Hint = string | Remedy | (() => string | Remedy);

/** Offers strings in place of a value: the diagnostic's own, or the one at `path`. Of none it says nothing. */
export function replaceBy(values: readonly [string, ...string[]], path?: string): Remedy;
export function replaceBy(values: readonly string[], path?: string): Remedy | undefined;
export function replaceBy(values: readonly string[], path?: string): Remedy | undefined {
  const hint = didYouMean(values);
  return hint ? { hint, repairs: values.map((value) => ({ op: 'replace', ...(path && { path }), value })) } : undefined;
}

/** Offers the names that are closest to a misspelt one, among a few of our own. */
export function respell(written: unknown, names: readonly string[], path?: string): Remedy | undefined {
  return replaceBy(typeof written === 'string' ? closestNames(written, names) : [], path);
}

/** Offers other names for a member. */
export function renameTo(names: readonly string[]): Remedy | undefined {
  const hint = didYouMean(names);
  return hint ? { hint, repairs: names.map((to) => ({ op: 'rename', to })) } : undefined;
}

/** Offers to take a member out. */
export function remove(hint: string): Remedy {
  return { hint, repairs: [{ op: 'remove' }] };
}

/** A diagnostic whose pointer and hint are yet to be written. */
interface Noted extends Pick<RepairableDiagnostic, 'severity' | 'message'> {
  readonly code: Code;
  readonly at: Place;
  readonly hint: Hint;
}

/** Pointers and repairs repeat the flow's own words, so a few long ones could swell an answer far past its request. */
const MOST_REPEATED_CHARACTERS = 128 * 1024;

/** Comparing two names costs the product of their lengths. This is what one answer may spend on it. */
const MATCHING_BUDGET = 1_000_000;

/** Where more of the flow's names than this are equally near, none of them is a likely one. */
const MOST_EQUALLY_NEAR = 20;

/** Collects what is wrong with one JSON document. */
export class Diagnostics {
  readonly #all: Noted[] = [];
  #matching = 0;

  error(code: Code, at: Place, message: string, hint: Hint): void {
    this.#all.push({ severity: 'error', code, at, message, hint });
  }

  warn(code: Code, at: Place, message: string, hint: Hint): void {
    this.#all.push({ severity: 'warning', code, at, message, hint });
  }

  /** Finds the names that a misspelt one may have meant among those that the flow chose, while the budget lasts. */
  closest(written: string, names: readonly string[]): string[] {
    this.#matching += written.length * names.reduce((sum, name) => sum + name.length, 0);
    const closest = this.#matching > MATCHING_BUDGET ? [] : closestNames(written, names);
    return closest.length > MOST_EQUALLY_NEAR ? [] : closest;
  }

  /** Lists the diagnostics in document order. Past the bound, one last one counts the rest. */
  list(source: unknown): RepairableDiagnostic[] {
    const sorted = inDocumentOrder(source, this.#all);
    const listed: RepairableDiagnostic[] = [];
    let characters = 0;
    for (const { severity, code, at, message, hint } of sorted) {
      if (listed.length === BOUNDS.diagnostics || characters > MOST_REPEATED_CHARACTERS) {
        return [...listed, countRest(sorted.slice(listed.length))];
      }
      const path = pointerTo(at);
      const advice = typeof hint === 'function' ? hint() : hint;
      characters += path.length + (typeof advice === 'string' ? 0 : JSON.stringify(advice.repairs).length);
      listed.push({ severity, code, path, message, ...(typeof advice === 'string' ? { hint: advice } : advice) });
    }
    return listed;
  }
}

function countRest(rest: readonly Noted[]): RepairableDiagnostic {
  return {
    severity: rest.some(({ severity }) => severity === 'error') ? 'error' : 'warning',
    code: 'constraint',
    path: '',
    message: `Findings not listed: ${rest.length}.`,
    hint: 'Repair the ones above, then validate again to see the rest.',
  };
}

import { closestName } from '../../../protocol/suggest.ts';
import type { Diagnostic } from '../../../protocol/wire.ts';
import { BOUNDS, type Code } from '../grammar/index.ts';
import { inDocumentOrder, pointerTo, type Place } from './places.ts';

/** A repair. One that takes a search, or needs the whole flow, is worded only if it is shown. */
export type Hint = string | (() => string);

interface Finding {
  readonly severity: Diagnostic['severity'];
  readonly code: Code;
  readonly at: Place;
  readonly message: string;
  readonly hint: Hint;
}

/** A pointer repeats the keys above it, so a few long keys could swell an answer far past its request. */
const MOST_POINTER_CHARACTERS = 128 * 1024;

/** Comparing two names costs the product of their lengths. This is what one answer may spend on it. */
const MATCHING_BUDGET = 1_000_000;

/** Collects what is wrong with one JSON document. */
export class Findings {
  readonly #all: Finding[] = [];
  #matching = 0;

  error(code: Code, at: Place, message: string, hint: Hint): void {
    this.#all.push({ severity: 'error', code, at, message, hint });
  }

  warn(code: Code, at: Place, message: string, hint: Hint): void {
    this.#all.push({ severity: 'warning', code, at, message, hint });
  }

  /** Finds the name that a misspelt one meant among names that the flow chose, while the budget lasts. */
  nearest(written: string, names: readonly string[]): string | undefined {
    this.#matching += written.length * names.reduce((sum, name) => sum + name.length, 0);
    return this.#matching > MATCHING_BUDGET ? undefined : closestName(written, names);
  }

  /** Lists the findings in document order. Past the bound, one last diagnostic counts the rest. */
  toDiagnostics(source: unknown): Diagnostic[] {
    const sorted = inDocumentOrder(source, this.#all);
    const listed: Diagnostic[] = [];
    let characters = 0;
    for (const { severity, code, at, message, hint } of sorted) {
      if (listed.length === BOUNDS.diagnostics || characters > MOST_POINTER_CHARACTERS) {
        return [...listed, countRest(sorted.slice(listed.length))];
      }
      const path = pointerTo(at);
      characters += path.length;
      listed.push({ severity, code, path, message, hint: typeof hint === 'string' ? hint : hint() });
    }
    return listed;
  }
}

function countRest(rest: readonly Finding[]): Diagnostic {
  return {
    severity: rest.some(({ severity }) => severity === 'error') ? 'error' : 'warning',
    code: 'constraint',
    path: '',
    message: `Findings not listed: ${rest.length}.`,
    hint: 'Repair the ones above, then validate again to see the rest.',
  };
}

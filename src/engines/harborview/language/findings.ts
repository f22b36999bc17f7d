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

/** Collects what is wrong with one JSON document. */
export class Findings {
  readonly #all: Finding[] = [];

  error(code: Code, at: Place, message: string, hint: Hint): void {
    this.#all.push({ severity: 'error', code, at, message, hint });
  }

  warn(code: Code, at: Place, message: string, hint: Hint): void {
    this.#all.push({ severity: 'warning', code, at, message, hint });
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

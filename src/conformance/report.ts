import type { JsonObject } from '../protocol/json.ts';

/** A SKIP is a record of what was not tested, never a waiver. */
export type Verdict = 'PASS' | 'FAIL' | 'SKIP';

/** The verdict on one statement of a vector. One that was never checked is a FAIL without `expected`. */
export interface AssertionResult {
  /** One of the vector's `assertion_ids`, or the name of a structured member of its `expected`. */
  readonly id: string;
  readonly text: string;
  readonly verdict: 'PASS' | 'FAIL';
  readonly expected?: string;
  /** What was found instead. It is left out where nothing was found. */
  readonly actual?: unknown;
}

/** One request and its response, as whole JSON-RPC messages. */
export interface RecordedExchange {
  /** `action` is what the vector is about. The others prepare it, or look at what it did. */
  role: 'opening' | 'support' | 'action';
  /** A string if the vector sends text that is not JSON. */
  readonly request: JsonObject | string;
  response?: JsonObject;
  /** Set on the exchanges of a second Session. */
  readonly otherCaller?: true;
  /** JSON Pointers to the values in the response that the check read. */
  readonly read: string[];
}

/** One vector, tried on one Server, Language or Host. */
export interface Trial {
  readonly subject: string;
  readonly verdict: 'PASS' | 'FAIL';
  /** Why the check stopped early, if it did. */
  readonly problem?: string;
  readonly assertions: readonly AssertionResult[];
  readonly exchanges: readonly RecordedExchange[];
}

/** A vector fails if any trial does, and is skipped if nothing could be tried. */
export interface VectorResult {
  readonly id: string;
  readonly title: string;
  readonly verdict: Verdict;
  /** Why it failed or was skipped, in one line. */
  readonly reason?: string;
  readonly requirement_ids: readonly string[];
  readonly duration_ms: number;
  readonly trials: readonly Trial[];
}

export interface Summary {
  readonly total: number;
  readonly passed: number;
  readonly failed: number;
  readonly skipped: number;
}

/** The result of one run of the harness. */
export interface Report {
  /** The version of this format. */
  readonly version: 1;
  readonly pilotage: string;
  readonly targets: readonly string[];
  /** What the reader should know about the run as a whole, such as a binding that did not fit. */
  readonly notices: readonly string[];
  readonly summary: Summary;
  readonly results: readonly VectorResult[];
}

/** Counts the verdicts. */
export function summarize(results: readonly VectorResult[]): Summary {
  const count = (wanted: Verdict): number => results.filter(({ verdict }) => verdict === wanted).length;
  return { total: results.length, passed: count('PASS'), failed: count('FAIL'), skipped: count('SKIP') };
}

import { canonicalJson, jsonSize } from '../protocol/json.ts';
import { appendPointer, valueAt } from '../protocol/pointer.ts';
import { quote } from '../protocol/suggest.ts';
import { envelopeExpectations, statementsOf, type Finding } from './expectations.ts';
import type { Reply } from './reply.ts';
import type { AssertionResult } from './report.ts';
import type { Vector } from './vectors.ts';

/** Thrown by a check whose setup cannot be built on this subject. */
export class Skip extends Error {
  override name = 'Skip';
}

/** Gives what a setup needs, or skips the vector for this reason. */
export function orSkip<Value>(value: Value | undefined | false, reason: string): Value {
  if (value === undefined || value === false) throw new Skip(reason);
  return value;
}

/** A value whose JSON is no longer than this is shown whole. */
const SHORT_JSON = 120;

function same(a: unknown, b: unknown): boolean {
  return (a === undefined) === (b === undefined) && canonicalJson(a) === canonicalJson(b);
}

function firstDifference(actual: unknown, expected: unknown, pointer: string): string {
  const [a, b] = [valueAt(actual, pointer), valueAt(expected, pointer)];
  if (!(a instanceof Object && b instanceof Object) || jsonSize(b) <= SHORT_JSON) return pointer;
  const members = [...Object.keys(b), ...Object.keys(a)].map((key) => appendPointer(pointer, key));
  const differing = members.find((member) => !same(valueAt(actual, member), valueAt(expected, member)));
  return differing === undefined ? pointer : firstDifference(actual, expected, differing);
}

/**
 * Takes down the verdicts of one trial. A check names an assertion by quoting some of its words, and the quotation
 * must fit exactly one. So a check cannot judge what the file does not list, and what it leaves out fails.
 */
export class Judge {
  readonly #vector: Vector;
  readonly #findings = new Map<string, Finding>();

  constructor(vector: Vector) {
    this.#vector = vector;
  }

  /** Marks a reply as the answer to the vector's action, and holds it to the structured members of `expected`. */
  action(reply: Reply): Reply {
    reply.exchange.role = 'action';
    for (const { text, test } of envelopeExpectations(this.#vector)) this.#record(text, test(reply));
    return reply;
  }

  holds(words: string, holds: boolean, expected: string, actual: unknown): void {
    const fitting = this.#vector.expected.assertions.filter((text) => text.includes(words));
    const [text] = fitting;
    if (text === undefined || fitting.length > 1) {
      throw new Error(`The check quotes ${quote(words)}, which fits ${fitting.length} of the vector's assertions.`);
    }
    this.#record(text, { holds, expected, actual });
  }

  /** Compares as JSON, whatever the order of members. Of two long values, it reports the first difference. */
  equal(words: string, actual: unknown, expected: unknown): void {
    const pointer = firstDifference(actual, expected, '');
    const wanted = JSON.stringify(valueAt(expected, pointer)) ?? 'nothing';
    this.holds(words, same(actual, expected), pointer ? `${wanted} at ${pointer}` : wanted, valueAt(actual, pointer));
  }

  /** Compares whole answers byte for byte, without the JSON-RPC envelope (whole-result-indistinguishable). */
  identical(words: string, actual: Reply, expected: Reply): void {
    const answer = ({ exchange }: Reply): unknown => exchange.response?.result ?? exchange.response?.error;
    const text = JSON.stringify(answer(expected));
    this.holds(words, JSON.stringify(answer(actual)) === text, text, answer(actual));
  }

  includes(words: string, actual: readonly unknown[], member: string): void {
    this.holds(words, actual.includes(member), `${JSON.stringify(member)} among them`, actual);
  }

  /** Holds if nothing breaks the assertion. */
  without(words: string, offenders: readonly unknown[]): void {
    this.holds(words, offenders.length === 0, 'no exception', offenders);
  }

  /** One verdict for each statement of the vector. */
  results(): AssertionResult[] {
    return statementsOf(this.#vector).map((text) => {
      const finding = this.#findings.get(text);
      if (!finding) return { text, verdict: 'FAIL' };
      const { holds, expected, actual } = finding;
      return holds ? { text, verdict: 'PASS' } : { text, verdict: 'FAIL', expected, actual };
    });
  }

  /** A statement that is judged several times keeps its first failure. */
  #record(text: string, finding: Finding): void {
    if (this.#findings.get(text)?.holds !== false) this.#findings.set(text, finding);
  }
}

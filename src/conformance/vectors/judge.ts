import { shapeFaults } from '../../protocol/schema.ts';
import { quote } from '../../protocol/suggest.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { firstDifference, isSame, type ObservedReply } from '../reply.ts';
import type { AssertionResult, RecordedExchange } from '../report.ts';
import type { Subject } from '../subject.ts';
import type { HostTarget } from '../targets.ts';
import type { FreshServer } from '../tester.ts';
import { expectationsOf, type Vector } from './vector.ts';

/** The checks of vectors that are about a Server as a whole, by vector id. */
export type ServerChecks = Record<string, (server: FreshServer, judge: Judge) => Promise<void>>;

/** The checks of vectors that apply to each Language. */
export type LanguageChecks = Record<string, (subject: Subject, judge: Judge) => Promise<void>>;

/** The checks of Client vectors. */
export type ClientChecks = Record<string, (host: HostTarget, judge: Judge, log: RecordedExchange[]) => Promise<void>>;

/**
 * Takes down the verdicts of one trial. A check names each assertion by its id. So it cannot judge what the file does
 * not list, and what it leaves out fails.
 */
export class Judge {
  readonly vector: Vector;
  readonly #judged = new Map<string, Omit<AssertionResult, 'id' | 'text'>>();

  constructor(vector: Vector) {
    this.vector = vector;
  }

  /** Marks a reply as the answer to the vector's action, and holds it to the structured members of `expected`. */
  action(reply: ObservedReply): ObservedReply {
    reply.exchange.role = 'action';
    const { isError, structuredContent_validates: shape, error_kind: kind, jsonrpc_error: code } = this.vector.expected;
    if (isError !== undefined) this.equal('isError', errorFlag(reply), isError);
    if (shape !== undefined) {
      const faults = shapeFaults(shape, reply.at()).map(({ path, message }) => `${path} ${message}`.trim());
      this.holds('structuredContent_validates', faults.length === 0, 'no schema fault', faults);
    }
    if (kind !== undefined) this.equal('error_kind', reply.at('/error/kind'), kind);
    if (code !== undefined)
      this.equal('jsonrpc_error', reply.inMessage('/error/code') ?? reply.exchange.response, code);
    return reply;
  }

  /** An assertion that is judged several times keeps its first failure. */
  holds(id: string, holds: boolean, expected: string, actual: unknown): void {
    if (!expectationsOf(this.vector).some((expectation) => expectation.id === id)) {
      throw new Error(`The check judges the assertion ${quote(id)}, which the vector does not list.`);
    }
    if (this.#judged.get(id)?.verdict === 'FAIL') return;
    this.#judged.set(id, holds ? { verdict: 'PASS' } : { verdict: 'FAIL', expected, actual });
  }

  /** Compares as JSON, whatever the order of members. Of two long values, it reports the first difference. */
  equal(id: string, actual: unknown, expected: unknown): void {
    const pointer = firstDifference(actual, expected, SHORT_JSON);
    const wanted = JSON.stringify(valueAt(expected, pointer)) ?? 'nothing';
    this.holds(id, isSame(actual, expected), pointer ? `${wanted} at ${pointer}` : wanted, valueAt(actual, pointer));
  }

  /** Compares whole answers byte for byte, without the JSON-RPC envelope (whole-result-indistinguishable). */
  identical(id: string, actual: ObservedReply, expected: ObservedReply): void {
    const text = JSON.stringify(expected.answer);
    this.holds(id, JSON.stringify(actual.answer) === text, text, actual.answer);
  }

  includes(id: string, actual: readonly unknown[], member: string): void {
    this.holds(id, actual.includes(member), `${JSON.stringify(member)} among them`, actual);
  }

  /** Holds if nothing breaks the assertion. */
  without(id: string, offenders: readonly unknown[]): void {
    this.holds(id, offenders.length === 0, 'no exception', offenders);
  }

  /** One verdict for each expectation of the vector. */
  results(): AssertionResult[] {
    return expectationsOf(this.vector).map((it) => ({ ...it, ...(this.#judged.get(it.id) ?? { verdict: 'FAIL' }) }));
  }
}

/** A value whose JSON is no longer than this is shown whole. */
const SHORT_JSON = 120;

/** Reads `isError`, which MCP lets a result leave out for false. A JSON-RPC error has neither value. */
function errorFlag(reply: ObservedReply): unknown {
  const { error } = reply.exchange.response ?? {};
  return error === undefined ? (reply.inMessage('/result/isError') ?? false) : { 'JSON-RPC error': error };
}

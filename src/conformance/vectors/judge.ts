import { shapeFaults } from '../../protocol/schema.ts';
import { quote } from '../../protocol/suggest.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { readLog } from '../reading/index.ts';
import { firstDifference, isSame, ObservedReply } from '../reply.ts';
import type { AssertionResult, RecordedExchange } from '../report.ts';
import { judgeLog } from '../rules/audit.ts';
import { PROBES } from '../rules/probes.ts';
import type { RuleId } from '../rules/requirements.ts';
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
  readonly #ruled: { id: string; rule: RuleId; place?: RegExp }[] = [];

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
    this.#assertListed(id);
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
    this.holds(id, offenders.length === 0, 'no violations', offenders);
  }

  /**
   * Leaves an assertion to the log check of a rule, which reads the exchanges when the trial is over. Where the rule
   * says more than the assertion, `place` picks its observations by their JSON Pointer.
   */
  keeps(id: string, rule: RuleId, place?: RegExp): void {
    this.#assertListed(id);
    this.#ruled.push({ id, rule, place });
  }

  /** Leaves an assertion to the probe of a rule. */
  async passes(id: string, rule: RuleId, subject: Subject): Promise<void> {
    const probe = PROBES[rule];
    if (!probe || !('onLanguage' in probe)) throw new Error(`No probe of a Language checks ${rule}.`);
    const { status, evidence } = await probe.onLanguage(subject);
    this.holds(id, status === 'passed', `the rule ${rule} to be kept`, evidence);
  }

  #assertListed(id: string): void {
    if (expectationsOf(this.vector).some((expectation) => expectation.id === id)) return;
    throw new Error(`The check judges the assertion ${quote(id)}, which the vector does not list.`);
  }

  /** Applies the rules. An assertion on which its rule says nothing stays unjudged, and so fails. */
  #applyRules(exchanges: readonly RecordedExchange[]): void {
    const log = readLog(exchanges);
    for (const { id, rule, place } of this.#ruled) {
      const { status, evidence, marks } = judgeLog(rule, log, place);
      const [mark] = marks;
      // Reading a value has the vector's page highlight it.
      const exchange = mark?.side === 'response' && exchanges[mark.exchange];
      if (exchange) new ObservedReply(exchange).inMessage(mark.pointer);
      const isDoubtful = status === 'not-tested';
      if (isDoubtful && !mark) continue;
      const expected = isDoubtful ? `evidence that the rule ${rule} is kept` : `the rule ${rule} to be kept`;
      this.holds(id, status !== 'failed' && !isDoubtful, expected, evidence);
    }
  }

  /** One verdict for each expectation of the vector, given all that passed with the target. */
  results(exchanges: readonly RecordedExchange[]): AssertionResult[] {
    if (this.#ruled.length > 0) this.#applyRules(exchanges);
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

/** One place in a wire log. */
export interface Mark {
  /** The index of the exchange in the log. */
  readonly exchange: number;
  readonly side: 'request' | 'response';
  /** A JSON Pointer into the whole JSON-RPC message. It may name a member that is missing. */
  readonly pointer: string;
}

/** What one check found out about one rule. */
export interface RuleVerdict {
  /** `passed` needs evidence from this very run. Without any, it is `not-tested`. */
  readonly status: 'passed' | 'failed' | 'not-applicable' | 'not-tested';
  /** One sentence: what was seen, what is wrong, why the rule does not apply, or what would reach it. */
  readonly evidence: string;
  /** What the evidence points at. For a failure, the offending message comes first, then what it contradicts. */
  readonly marks: readonly Mark[];
  /** For `not-tested`: the part of a binding that would reach the rule, such as `promote` or `programs.branching`. */
  readonly hook?: string;
}

const WEIGHT = ['not-applicable', 'not-tested', 'passed', 'failed'];

/** Picks the verdict that stands when one rule was judged several times. A failure outweighs all else. */
export function weightiest<Judged extends Pick<RuleVerdict, 'status'>>(
  verdicts: readonly Judged[],
): Judged | undefined {
  return verdicts.toSorted((a, b) => WEIGHT.indexOf(b.status) - WEIGHT.indexOf(a.status))[0];
}

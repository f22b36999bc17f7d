import type { RuleId } from './requirements.ts';

/** Some of the rules, each with what belongs to it. */
export type ByRule<Value> = Readonly<Partial<Record<RuleId, Value>>>;

/** What every check has, whether it reads a log, probes a Server or tries a Host. */
export interface Check {
  /** One sentence for the page of the rule, in the present tense: what is done, and what must be seen. */
  readonly how: string;
  /**
   * One sentence on the part of the rule that none of its checks judges, or `null` if together they judge every clause.
   * It has no default, so that nobody claims the whole rule by forgetting it.
   */
  readonly unchecked: string | null;
}

/** A rule that no observation can settle. */
export interface Attestation {
  /** One line: why the wire cannot show it. */
  readonly reason: string;
  /** One line: what a person should look at instead. */
  readonly lookAt: string;
}

/** How much of a rule its checks judge. */
export type Coverage = { readonly coverage: 'whole' } | { readonly coverage: 'part'; readonly unchecked: string };

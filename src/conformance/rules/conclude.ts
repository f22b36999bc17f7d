import { ATTESTATIONS } from './attestations.ts';
import { REQUIREMENTS, type RuleId } from './requirements.ts';
import type { RuleVerdict } from './verdict.ts';

/** Where one rule stands after a run or an audit. */
export interface Conclusion extends Omit<RuleVerdict, 'status'> {
  readonly id: RuleId;
  readonly status: RuleVerdict['status'] | 'attest';
}

/** Gives every rule a status: its verdict, or `attest` with what to look at, or else `not-tested`. */
export function conclude(verdictOf: (id: RuleId) => RuleVerdict | undefined): Conclusion[] {
  return REQUIREMENTS.map(({ id }) => {
    const attestation = ATTESTATIONS[id];
    if (attestation)
      return { id, status: 'attest', evidence: `${attestation.reason} Look at: ${attestation.lookAt}`, marks: [] };
    return {
      id,
      ...(verdictOf(id) ?? { status: 'not-tested', evidence: 'It takes a probe, and none was run.', marks: [] }),
    };
  });
}

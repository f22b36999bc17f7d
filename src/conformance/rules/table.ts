import { ATTESTATIONS } from './attestations.ts';
import { LOG_CHECKS } from './checks.ts';
import type { Attestation, ByRule, Check, Coverage } from './method.ts';
import { CLIENT_PROBES, PROBES } from './probes.ts';
import type { RuleId } from './requirements.ts';

/** `log` reads messages, `probe` provokes a Server through its binding, and `host` tries a Host on scripted servers. */
export type CheckKind = 'log' | 'probe' | 'host';

/** How one rule is settled. */
export type CheckMethod =
  | ({
      readonly check: 'wire';
      readonly checks: readonly (Pick<Check, 'how'> & { readonly kind: CheckKind })[];
    } & Coverage)
  | ({ readonly check: 'attest' } & Attestation);

const TABLES: readonly (readonly [CheckKind, ByRule<Check>])[] = [
  ['log', LOG_CHECKS],
  ['probe', PROBES],
  ['host', CLIENT_PROBES],
];

/** Gives the checks of a rule, or else its attestation. Throws if it has neither, or both. */
export function methodOf(id: RuleId): CheckMethod {
  const checks = TABLES.flatMap(([kind, table]) => (table[id] ? [{ kind, how: table[id].how }] : []));
  const attestation = ATTESTATIONS[id];
  if (attestation && checks.length > 0)
    throw new Error(`The rule ${id} has a check, so take it out of src/conformance/rules/attestations.ts.`);
  if (attestation) return { check: 'attest', ...attestation };
  if (checks.length > 0) return { check: 'wire', checks, ...coverageOf(id) };
  throw new Error(
    `The rule ${id} has neither a check nor an attestation. Give it one in src/conformance/rules/, as docs/writing.md describes.`,
  );
}

function coverageOf(id: RuleId): Coverage {
  const left = new Set(TABLES.flatMap(([, table]) => table[id]?.unchecked ?? []));
  return left.size === 0 ? { coverage: 'whole' } : { coverage: 'part', unchecked: [...left].join(' ') };
}

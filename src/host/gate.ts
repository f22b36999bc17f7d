import type { Mode } from '../protocol/constants.ts';
import { isArray, isObject, isOneOf, type JsonObject } from '../protocol/json.ts';
import { aggregateRisk, isRiskHints, needsApproval } from '../protocol/risk.ts';
import type { CatalogEntry, LanguageEntry, Plan, RiskHints } from '../protocol/wire.ts';

/** What every approval request says (approval-states-claims). */
export const CLAIMS_NOTICE =
  'The plan, the descriptions and the risk labels are the server’s own claims. Nothing has verified them.';

/** What the gate knows about the risk of a Run: one case for each rule of II 7.3. */
export interface Assessment {
  /** Where the hints come from. With `no-risk-data` and `unknown-authority`, approval is always needed. */
  readonly basis: 'plan' | 'promoted' | 'references' | 'no-risk-data' | 'unknown-authority';
  readonly hints?: RiskHints;
  readonly plan?: Plan;
  /** The promoted entry, or the entries that the program references. */
  readonly entries?: readonly CatalogEntry[];
}

/** What a person or a standing policy is asked to approve. */
export interface ApprovalRequest extends Assessment {
  readonly language: string;
  /** The inline program, to be shown beside its plan (approval-shows-program). */
  readonly program?: unknown;
  readonly ref?: string;
  readonly input?: unknown;
  readonly context?: unknown;
  readonly ownArguments?: JsonObject;
  readonly mode?: Mode;
  readonly testRun: boolean;
  readonly notice: string;
}

/** Authorisation from outside the Model (gate-not-in-model). Only `true` approves. */
export type Approver = (request: ApprovalRequest) => boolean | Promise<boolean>;

/** Risk that is not known counts as risky (gate-fails-closed). */
const NO_RISK_DATA: Assessment = { basis: 'no-risk-data' };

function assess(basis: Assessment['basis'], hints: readonly unknown[], evidence: Partial<Assessment>): Assessment {
  if (hints.length === 0 || !hints.every(isRiskHints)) return { ...evidence, ...NO_RISK_DATA };
  return { ...evidence, basis, hints: aggregateRisk(hints) };
}

/** gate-plan. The steps count too, in case the stated maximum understates them. */
export function assessPlan(plan: Plan | undefined): Assessment {
  if (!isObject(plan) || !isArray(plan.steps) || !plan.steps.every(isObject)) return NO_RISK_DATA;
  return assess('plan', [plan.max_risk_hints, ...plan.steps.map((step) => step.risk_hints)], { plan });
}

/** gate-without-plan and gate-without-references. An entry that could not be read is `undefined`. */
export function assessReferences(found: readonly (CatalogEntry | undefined)[]): Assessment {
  const entries = found.filter((entry) => entry !== undefined);
  return assess(
    'references',
    found.map((entry) => entry?.risk_hints),
    { entries },
  );
}

/** gate-promoted, and the fallback of II 1.3 for an unknown `promotion_authority`. */
export function assessPromoted(entry: CatalogEntry, language: LanguageEntry | undefined): Assessment {
  const assessment = assess('promoted', [entry.risk_hints], { entries: [entry] });
  const known = isOneOf([undefined, 'caller', 'promoter'], language?.promotion_authority);
  return known ? assessment : { ...assessment, basis: 'unknown-authority' };
}

/** Tells whether a Run must wait for approval. */
export function isGated({ basis, hints }: Assessment): boolean {
  return basis === 'unknown-authority' || needsApproval(hints);
}

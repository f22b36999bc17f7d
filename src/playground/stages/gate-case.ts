import type { ApprovalRequest } from '../../host/gate.ts';
import { needsApproval } from '../../protocol/risk.ts';
import { outlineFlow } from '../plan/outline.ts';

/** What the approval dialog puts before the user. */
export interface GateCase {
  readonly question: string;
  readonly reason: string;
  /** The steps or entries that need the approval. */
  readonly risks: readonly { readonly id: string; readonly detail: string; readonly risk: string }[];
  /** What else bears on the answer. */
  readonly remark?: string;
}

const TEST_RUN =
  'This is a test run: the server says it will work on a copy of the building. The gate makes no exception for that.';
const DEPLOY = 'This installs the flow. It will then run on every trigger, without asking again.';

/** Words an approval request (II 7.3). */
export function stateCase({
  basis,
  hints,
  plan,
  entries = [],
  program,
  ref,
  mode,
  testRun,
}: ApprovalRequest): GateCase {
  const outline = outlineFlow(program);
  const all = [
    ...(plan?.steps ?? []).map((step) => ({ ...step, detail: outline.get(step.id)?.detail ?? step.calls ?? '' })),
    ...entries.map((entry) => ({ ...entry, detail: entry.name })),
  ];
  const dangers = [
    hints?.destructive && 'do something that cannot be undone',
    hints?.openWorld && 'reach the outside world',
  ];
  const source = basis === 'plan' ? 'The plan says that this flow' : `The catalog says that ${ref ?? 'this flow'}`;
  return {
    question: `Approve this ${testRun ? 'test run' : mode === 'deploy' ? 'deployment' : 'Run'}?`,
    reason: dangers.some(Boolean)
      ? `${source} may ${dangers.filter(Boolean).join(', and ')}.`
      : 'The Host could not learn the risk of this request, so it counts as risky.',
    risks: all
      .filter(({ risk_hints }) => needsApproval(risk_hints))
      .map(({ id, detail, risk }) => ({ id, detail, risk })),
    remark: testRun ? TEST_RUN : mode === 'deploy' ? DEPLOY : undefined,
  };
}

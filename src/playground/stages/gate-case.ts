import { isGated } from '../../host/gate.ts';
import { needsApproval } from '../../protocol/risk.ts';
import type { Question } from '../session/runner.ts';
import type { PlaygroundSession } from '../session/session.ts';

/** What the approval dialog puts before the user. */
export interface GateCase {
  readonly question: string;
  /** Why it is put a second time. */
  readonly again?: string;
  readonly reason: string;
  /** The steps or entries that need the approval. `targets` are those that the detail does not name. */
  readonly risks: readonly { id: string; detail: string; targets: readonly string[]; risk: string; hints: unknown }[];
  /** Whatever else the plan can reach. */
  readonly others: readonly string[];
  /** What else bears on the answer. */
  readonly remark?: string;
}

const TEST_RUN = 'This is a test run: the server says it will have no real effect. The gate still asks for approval.';

/** Words an approval request (II 7.3). */
export function stateCase(
  { request, afterDrift }: Pick<Question, 'request' | 'afterDrift'>,
  session: PlaygroundSession,
): GateCase {
  const { basis, hints, entries = [], ref, testRun } = request;
  const { noun, profile, history, language } = session;
  const { program, plan } = ref === undefined ? request : (history.byRef.get(ref) ?? request);
  const isDeployment = (request.mode ?? language.peek()?.execution) === 'deploy';

  const details = profile?.describeSteps?.(program);
  const steps = (plan?.steps ?? []).map((step) => {
    const reached = session.targetsOf(step);
    const detail = details?.get(step.id) ?? reached.join(', ');
    const targets = reached.filter((id) => !detail.split(/,? /).includes(id));
    return { id: step.id, detail, targets, reached, risk: step.risk, hints: step.risk_hints };
  });
  const listed = entries.map(({ id, name, risk, risk_hints }) => ({
    id,
    detail: name,
    targets: [],
    reached: ref === undefined ? [id] : [],
    risk,
    hints: risk_hints,
  }));
  const all = [...listed, ...steps];
  const risky = all.filter((item) => needsApproval(item.hints));
  const named = new Set(risky.flatMap(({ reached }) => reached));

  const dangers = [
    hints?.destructive && 'do something that cannot be undone',
    hints?.openWorld && 'reach the outside world',
  ].filter(Boolean);
  const source = `The ${basis === 'plan' ? 'plan' : 'catalog'} says that ${ref ?? `this ${noun}`}`;
  const deploys = `This installs the ${noun}. It will then run on every trigger, without asking again.`;
  return {
    question: `Approve this ${testRun ? 'test run' : isDeployment ? 'deployment' : 'Run'}?`,
    again: afterDrift
      ? 'Nothing has run: the catalog had changed, so the server refused with catalog_drift. The Host has weighed the risk again, and an earlier approval does not carry over.'
      : undefined,
    reason:
      dangers.length > 0
        ? `${source} may ${dangers.join(', and ')}.`
        : isGated(request)
          ? 'The Host could not learn the risk of this request, so it counts as risky.'
          : `${source} may change something.`,
    risks: risky.map(({ reached, ...risk }) => risk),
    others: [...new Set(all.flatMap(({ reached }) => reached))].filter((id) => !named.has(id)),
    remark: testRun ? TEST_RUN : isDeployment ? deploys : undefined,
  };
}

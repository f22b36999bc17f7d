import type { JSX } from 'preact';
import { isArray } from '../../protocol/json.ts';
import { isRequestError } from '../../protocol/results.ts';
import { usePlayground, useSession } from '../context.ts';
import { Risk, SiteLink } from '../parts/Name.tsx';
import { isInstallation, traceOf } from '../session/run.ts';
import { isValid, planOf } from '../session/validation.ts';
import { nestPlan, pathOf } from './plan-graph.ts';
import { PlanGraph } from './PlanGraph.tsx';
import { Stage } from './Stage.tsx';
import { planVerdict } from './verdicts.ts';

/** The plan of the program in the editor, with the path of the Run on show if it is a Run of that program. */
export function PlanStage(): JSX.Element {
  const { workspace, view } = usePlayground();
  const session = useSession();
  const { validation, history, selection, showsEditedProgram, profile, language } = session;
  const check = validation.latest.value;
  const plan = planOf(check);
  const nodes = plan && nestPlan(plan, profile?.armLabels);
  const run = history.shown.value;
  const trace = run && showsEditedProgram.value && !isInstallation(run) ? traceOf(run) : undefined;
  const hasNone = language.value !== undefined && !session.declares('plan');
  const { references } = check.response && !isRequestError(check.response) ? check.response : {};
  const whose = `from the answer of ${language.value?.loop.validate}`;
  return (
    <Stage
      id="plan"
      verdict={planVerdict(session)}
      badge={plan && <Risk level={plan.max_risk} hints={plan.max_risk_hints} />}
      json={
        hasNone
          ? { value: references, label: `The references, ${whose}` }
          : { value: plan, label: `The plan, ${whose}` }
      }
      filled={plan !== undefined || hasNone}
      yields={traceOf(run) !== undefined && view.drawer.value !== undefined}
      occasion={workspace.opens.value}
    >
      {hasNone && <References ids={isValid(check) ? (isArray(references) ? references : []) : undefined} />}
      {nodes && (
        <PlanGraph
          nodes={nodes}
          details={profile?.describeSteps?.(check.program)}
          path={trace && pathOf(nodes, trace.steps, selection.cursor.value)}
        />
      )}
    </Stage>
  );
}

/** Without a plan, the gate goes by the entries that validation found in the program (gate-without-plan). */
function References({ ids }: { ids: readonly string[] | undefined }): JSX.Element {
  const { catalog, noun } = useSession();
  return (
    <>
      <p class="pg-aside">
        {ids?.length === 0
          ? `The server names no references for this ${noun}, so the gate treats the ${noun} as risky.`
          : `Without a plan, the gate weighs the catalog entries that a valid ${noun} references.`}{' '}
        <SiteLink to="/r/gate-without-plan/">The rule</SiteLink>
      </p>
      {ids && ids.length > 0 && (
        <ul class="pg-list" aria-label="References">
          {ids.map((id) => {
            const entry = catalog.value.find((candidate) => candidate.id === id);
            return (
              <li key={id}>
                <span>
                  <code>
                    <b>{id}</b>
                  </code>{' '}
                  <span class="pg-aside">{entry?.name}</span>
                </span>
                {entry && <Risk level={entry.risk} hints={entry.risk_hints} />}
              </li>
            );
          })}
        </ul>
      )}
    </>
  );
}

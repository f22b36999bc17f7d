import type { JSX } from 'preact';
import { Risk } from '../parts/Risk.tsx';
import { plotCourse } from '../plan/course.ts';
import { PlanGraph } from '../plan/PlanGraph.tsx';
import { usePlayground } from '../state/context.ts';
import { isInstallation, traceOf } from '../state/run.ts';
import { Stage } from './Stage.tsx';
import { planVerdict } from './verdicts.ts';

/** The plan of the flow in the editor, with the path of the Run on show if it is a Run of that flow. */
export function PlanStage(): JSX.Element {
  const { validation, history, selection, workspace, showsEditedFlow } = usePlayground();
  const chart = validation.chart.value;
  const run = history.shown.value;
  const trace = run && showsEditedFlow.value && !isInstallation(run) ? traceOf(run) : undefined;
  return (
    <Stage
      id="plan"
      verdict={planVerdict(chart?.plan)}
      badge={chart && <Risk level={chart.plan.max_risk} />}
      json={{ value: chart?.plan, label: 'The plan, from the answer of validate_flow' }}
      filled={chart !== undefined}
      occasion={workspace.opens.value}
    >
      {chart && (
        <PlanGraph nodes={chart.nodes} course={trace && plotCourse(chart.nodes, trace.steps, selection.cursor.value)} />
      )}
    </Stage>
  );
}

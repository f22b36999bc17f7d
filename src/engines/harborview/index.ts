import { isObject } from '../../protocol/json.ts';
import { requestError, SUCCESS } from '../../protocol/results.ts';
import type { Call, Checked, Language, Recorder, RequestError } from '../../server/index.ts';
import type { RunRequest, RunResult, ServerDefinition, Serving } from '../../server/index.ts';
import { Building } from './building/building.ts';
import { copyForTest } from './building/settings.ts';
import { DECLARATION, IN_A_SESSION, INSTRUCTIONS, WITHOUT_FETCHING } from './declaration.ts';
import { BOUNDS, type Trigger } from './grammar/index.ts';
import { guidesFor } from './guides/index.ts';
import { bindFlow } from './language/bind.ts';
import { checkFlow, decodeFlow } from './language/check/flow.ts';
import { planFlow, repeatedInPlan } from './language/plan.ts';
import { runFlow } from './language/run.ts';
import type { Flow } from './language/tree.ts';
import { promoteFlow } from './tools/promote-flow.ts';
import { worldAdvance } from './tools/world-advance.ts';
import { worldStatus } from './tools/world-status.ts';

/** Harborview: a simulated building, and the Language that operates it. */
export const harborview: ServerDefinition = {
  name: 'harborview',
  title: 'Harborview',
  version: '1.0.0',
  state: 'private',
  instructions: INSTRUCTIONS,
  instructionsFor: ({ retention }) => (retention === 'none' ? WITHOUT_FETCHING : undefined),
  open: (_caller, serving = IN_A_SESSION) => [openBuildingflow(serving)],
};

/** Boots a building for one Session or, where there are none, for one caller. */
function openBuildingflow(serving: Serving): Language<Flow> {
  const site = { building: new Building() };
  return {
    declaration: DECLARATION,
    guides: () => guidesFor(serving),
    catalog: () => site.building.catalog,
    decode: decodeFlow,
    check,
    plan: planFlow,
    references: (flow) => flow.devices,
    bind: bindFlow,
    run(flow, request, trace) {
      const { building } = site;
      if (request.testRun) {
        const copy = copyForTest(building, request.testArguments);
        return copy instanceof Building ? runFlow(flow, request.input, copy, trace) : copy;
      }
      if (request.mode === 'deploy' && flow.trigger) return deploy(building, flow.trigger, request, trace);
      return runFlow(flow, request.input, building, trace);
    },
    installedBytes: () => site.building.installedBytes,
    tools: [promoteFlow, worldStatus(site), worldAdvance(site, serving)],
  };
}

function check(source: unknown, { catalog }: Call): Checked<Flow> | RequestError {
  const checked = checkFlow(source, catalog);
  if (!checked.program || repeatedInPlan(checked.program.steps) <= BOUNDS.repeatedIds) return checked;
  const cause = 'The plan of this flow would be too large, because each step names the branch and the loop around it.';
  return requestError('bounds_exceeded', `${cause} Shorten their ids.`);
}

/** Installs a flow. The Run and its trace are of the installing, not of the steps (II 6.5.7). */
function deploy(building: Building, trigger: Trigger, request: RunRequest, trace: Recorder): RunResult | RequestError {
  if (building.automations.size >= BOUNDS.automations) {
    const wayOut = 'Remove one with world_advance and "remove_automation".';
    return requestError('bounds_exceeded', `A building holds at most ${BOUNDS.automations} automations. ${wayOut}`);
  }
  const { source, input, ref: programRef, catalog } = request;
  const label = programRef === undefined ? isObject(source) && source.name : catalog.get(programRef)?.name;
  const name = typeof label === 'string' ? label : undefined;
  const output = { ref: building.deploy({ trigger, name, programRef, source, input }), trigger };
  trace.step({ id: 'deploy', output });
  return { outcome: SUCCESS, output };
}

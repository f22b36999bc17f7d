import { requestError, SUCCESS } from '../../protocol/results.ts';
import type { Language, Recorder, RequestError, RunRequest, RunResult, ServerDefinition } from '../../server/index.ts';
import { Building } from './building/building.ts';
import { DECLARATION, INSTRUCTIONS } from './declaration.ts';
import { BOUNDS, type Trigger } from './grammar/index.ts';
import { GUIDES } from './guides/index.ts';
import { bindFlow } from './language/bind.ts';
import { checkFlow, decodeFlow } from './language/check/flow.ts';
import { planFlow } from './language/plan.ts';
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
  instructions: INSTRUCTIONS,
  open: () => [openBuildingflow()],
};

/** Boots a building for one Session. */
function openBuildingflow(): Language<Flow> {
  const site = { building: new Building() };
  return {
    declaration: DECLARATION,
    guides: () => GUIDES,
    catalog: () => site.building.catalog,
    decode: decodeFlow,
    check: (source, { catalog }) => checkFlow(source, catalog),
    plan: planFlow,
    references: (flow) => flow.devices,
    bind: bindFlow,
    run(flow, request, trace) {
      const { building } = site;
      if (request.testRun) return runFlow(flow, request.input, building.copy(), trace);
      if (request.mode === 'deploy' && flow.trigger) return deploy(building, flow.trigger, request, trace);
      return runFlow(flow, request.input, building, trace);
    },
    tools: [promoteFlow, worldStatus(site), worldAdvance(site)],
  };
}

/** Installs a flow. The Run and its trace are of the installing, not of the steps (II 6.5.7). */
function deploy(building: Building, trigger: Trigger, request: RunRequest, trace: Recorder): RunResult | RequestError {
  if (building.automations.size >= BOUNDS.automations) {
    const wayOut = 'Remove one with world_advance and "remove_automation", or open a new Session.';
    return requestError('bounds_exceeded', `A building holds at most ${BOUNDS.automations} automations. ${wayOut}`);
  }
  const runnable = request.ref === undefined ? { source: request.source } : { programRef: request.ref };
  const output = { ref: building.deploy(trigger, runnable, request.input), trigger };
  trace.step({ id: 'deploy', output });
  return { outcome: SUCCESS, output };
}

import type { OwnTool } from '../../../server/index.ts';
import type { Building } from '../building/building.ts';
import type { Flow } from '../language/tree.ts';
import { arrayOf, COUNT, objectOf, STRING, TIME } from './shapes.ts';

const TRIGGER = { anyOf: [objectOf({ event: STRING }), objectOf({ schedule: TIME })] };

const RESULT = objectOf({
  time: TIME,
  occupancy: COUNT,
  power_kw: { type: 'number' },
  devices: arrayOf(objectOf({ id: STRING, state: { type: 'object' } })),
  deployed_automations: arrayOf(
    objectOf({ ref: STRING, trigger: TRIGGER, fired: COUNT }, { name: STRING, program_ref: STRING }),
  ),
});

/** Makes the tool that shows a building. */
export function worldStatus(site: { readonly building: Building }): OwnTool<Flow> {
  return {
    name: 'world_status',
    title: 'Look at the building',
    description:
      'Outside the Pilotage loop. Shows the building as it is now: the clock, occupancy, power, the state of every ' +
      'device, and the deployed automations with the name of each and how often it has fired. Changes nothing.',
    inputSchema: { type: 'object', properties: {} },
    results: [RESULT],
    annotations: { readOnlyHint: true, openWorldHint: false },
    call: () => site.building.status(),
  };
}

import type { JsonObject } from '../../protocol/json.ts';
import type { ExecuteResponse, ValidateResponse } from '../../protocol/wire.ts';
import { PRESENT } from '../examples/example-source.ts';
import { record, responseOf } from '../examples/record.ts';
import { linkToCall, type PlaygroundLink } from '../examples/reproduce.ts';

/** The loop that the landing page shows: a draft with a mistake that no JSON Schema can see, its repair, and its Run. */
export interface Loop {
  readonly draft: JsonObject;
  /** Opens the draft, and repeats its validation. */
  readonly link: PlaygroundLink;
  readonly rejected: ValidateResponse;
  readonly accepted: ValidateResponse;
  readonly run: ExecuteResponse;
}

const lights = { id: 'lights', do: 'call', device: 'light.lobby', action: 'turn_on' };
const people = { id: 'people', do: 'call', device: 'sensor.occupancy', action: 'read' };
const staffed = {
  id: 'staffed',
  do: 'branch',
  when: { gt: ['$.steps.people.output.count', 0] },
  then: [{ id: 'door', do: 'call', device: 'lock.dock_door', action: 'unlock' }],
};

/** Records the loop from Harborview. It throws if the engine no longer answers as the page says it does. */
export async function recordLoop(): Promise<Loop> {
  const draft = { steps: [lights, staffed, people] };
  const flow = { steps: [lights, people, staffed] };
  const { calls } = await record({
    title: 'The loop on the landing page',
    server: 'harborview',
    calls: [
      {
        tool: 'validate_flow',
        arguments: { flow: draft },
        expect: {
          '/diagnostics/0/code': 'unknown_reference',
          '/diagnostics/0/path': '/steps/1/when/gt/0',
          '/diagnostics/0/hint': PRESENT,
        },
      },
      { tool: 'validate_flow', arguments: { flow }, expect: { '/plan/max_risk_hints/destructive': true } },
      {
        tool: 'run_flow',
        arguments: { flow, mode: 'immediate', expected_catalog_version: '$catalog_version' },
        expect: { '/outcome/status': 'success', '/trace/steps/3/output/locked': false },
      },
    ],
  });
  return {
    draft,
    link: linkToCall('harborview', { tool: 'validate_flow', arguments: { flow: draft } }),
    rejected: responseOf(calls[0], 'ValidateResponse'),
    accepted: responseOf(calls[1], 'ValidateResponse'),
    run: responseOf(calls[2], 'ExecuteResponse'),
  };
}

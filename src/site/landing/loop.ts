import type { JsonObject } from '../../protocol/json.ts';
import { isShape, type ShapeName } from '../../protocol/schema.ts';
import type { ExecuteResponse, Shapes, ValidateResponse } from '../../protocol/wire.ts';
import { PRESENT } from '../examples/example-source.ts';
import { record, type RecordedCall } from '../examples/record.ts';
import { linkToCall, type PlaygroundLink } from '../examples/reproduce.ts';

/** The loop that the landing page shows: a draft with a typo, its repair, and its Run. */
export interface Loop {
  readonly draft: JsonObject;
  /** Opens the draft, and repeats its validation. */
  readonly link: PlaygroundLink;
  readonly rejected: ValidateResponse;
  readonly accepted: ValidateResponse;
  readonly run: ExecuteResponse;
}

function flowWith(light: string): JsonObject {
  const unlock = { id: 'door', do: 'call', device: 'lock.dock_door', action: 'unlock' };
  return {
    steps: [
      { id: 'lights', do: 'call', device: light, action: 'turn_on' },
      { id: 'staffed', do: 'branch', when: { gt: ['$.world.occupancy', 0] }, then: [unlock] },
    ],
  };
}

/** Records the loop from Harborview. It throws if the engine no longer answers as the page says it does. */
export async function recordLoop(): Promise<Loop> {
  const draft = flowWith('light.loby');
  const flow = flowWith('light.lobby');
  const { calls } = await record({
    title: 'The loop on the landing page',
    server: 'harborview',
    calls: [
      {
        tool: 'validate_flow',
        arguments: { flow: draft },
        expect: { '/diagnostics/0/code': 'unknown_device', '/diagnostics/0/hint': PRESENT },
      },
      { tool: 'validate_flow', arguments: { flow }, expect: { '/plan/max_risk_hints/destructive': true } },
      {
        tool: 'run_flow',
        arguments: { flow, mode: 'immediate', expected_catalog_version: '$catalog_version' },
        expect: { '/outcome/status': 'success', '/trace/steps/2/output/locked': false },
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

function responseOf<Name extends ShapeName>(call: RecordedCall | undefined, shape: Name): Shapes[Name] {
  const response = call?.response;
  if (!isShape(shape, response)) throw new Error(`The answer to ${call?.name} on the landing page is no ${shape}.`);
  return response;
}

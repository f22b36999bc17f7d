import type { Mode } from '../../../protocol/constants.ts';
import type { JsonObject } from '../../../protocol/json.ts';
import { formatValue } from '../../../text/format.ts';
import { blankWork, fieldText, type Work } from '../../storage/work.ts';

/** A flow to put in the editor, with how to run it. */
export interface SampleFlow {
  readonly flow: JsonObject;
  readonly input?: JsonObject;
  readonly mode?: Mode;
  readonly testRun?: boolean;
}

/** Writes a step that calls a device. */
export function call(id: string, device: string, action: string, args?: JsonObject): JsonObject {
  return { id, do: 'call', device, action, ...(args && { with: args }) };
}

/** Writes a sample out for the editor. */
export function workOf({ flow, input, mode = 'immediate', testRun }: SampleFlow): Work {
  const options = testRun ? { test_run: true } : {};
  return { ...blankWork('harborview'), text: formatValue(flow), input: fieldText(input), mode, options };
}

import { formatValue } from '../../../text/format.ts';
import { flowFragment } from '../../../text/share-link.ts';
import { MODES } from '../../../protocol/constants.ts';
import { isObject, isOneOf, type JsonObject } from '../../../protocol/json.ts';

/** Gives the root-relative link that opens the flow of a call, with its input and mode, if the call has a flow. */
export function playgroundLink({ flow, input, mode }: JsonObject): string | undefined {
  if (flow === undefined) return undefined;
  // A call that only validates has no mode, and a flow with a trigger is one to deploy.
  const fitting = isObject(flow) && flow.trigger !== undefined ? 'deploy' : 'immediate';
  return `/playground/${flowFragment({
    flow: typeof flow === 'string' ? flow : formatValue(flow),
    input: input === undefined ? undefined : JSON.stringify(input),
    mode: isOneOf(MODES, mode) ? mode : fitting,
  })}`;
}

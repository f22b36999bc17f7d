import { MODES } from '../../../protocol/constants.ts';
import { isObject, isOneOf, type JsonObject } from '../../../protocol/json.ts';
import { formatValue } from '../../../text/format.ts';
import { flowFragment, runOptionsOf, type Shared } from '../../../text/share-link.ts';

/** Reads what the playground's editor and fields are to hold off the arguments of a call, if it has a program. */
export function workOf(args: JsonObject): Shared | undefined {
  const { flow, query, input, context, mode } = args;
  const program = flow ?? query;
  if (program === undefined) return undefined;
  // A call that only validates has no mode, and a flow with a trigger is one to deploy.
  const fitting = isObject(flow) && flow.trigger !== undefined ? 'deploy' : 'immediate';
  return {
    server: flow === undefined ? 'logbook' : 'harborview',
    flow: typeof program === 'string' ? program : formatValue(program),
    input: input === undefined ? undefined : JSON.stringify(input),
    context: context === undefined ? undefined : JSON.stringify(context),
    mode: isOneOf(MODES, mode) ? mode : fitting,
    // The playground takes a token of its own.
    options: runOptionsOf({ ...args, expected_catalog_version: undefined }),
  };
}

/** Gives the root-relative link that opens the program of a call, with its input and options, if it has a program. */
export function playgroundLink(args: JsonObject): string | undefined {
  const work = workOf(args);
  return work && `/playground/${flowFragment(work)}`;
}

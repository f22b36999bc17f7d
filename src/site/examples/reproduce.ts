import { MODES } from '../../protocol/constants.ts';
import { isObject, isOneOf, type JsonObject } from '../../protocol/json.ts';
import { formatValue } from '../../text/format.ts';
import { flowFragment, runOptionsOf, type Shared, type ToolCall } from '../../text/share-link.ts';

/** The servers that the playground has. */
export type LinkedServer = 'harborview' | 'logbook';

/** A link to the playground, from the site's root. */
export interface PlaygroundLink {
  readonly href: string;
  readonly words: string;
}

/** The tools that leave a Session as it was. */
export const READS = /^(validate_|plan_|trace_|pilotage_|world_status$)/;
const PLACEHOLDER = /"\$(catalog_version|run_id|ref|next_cursor)"/;
const FRESH_TOKEN = '$catalog_version';

/** Reads what the playground's editor and fields are to hold off the arguments of a call, if it has a program. */
function workOf(args: JsonObject): Shared | undefined {
  const { flow, query, input, context, mode } = args;
  const program = flow ?? query;
  if (program === undefined) return undefined;
  // A call that only validates has no mode, and a flow with a trigger is one to deploy.
  const fitting = isObject(flow) && flow.trigger !== undefined ? 'deploy' : 'immediate';
  return {
    flow: typeof program === 'string' ? program : formatValue(program),
    input: input === undefined ? undefined : JSON.stringify(input),
    context: context === undefined ? undefined : JSON.stringify(context),
    mode: isOneOf(MODES, mode) ? mode : fitting,
    options: runOptionsOf(args),
  };
}

/** Gives the link on which one press of Run repeats a call, after as many of the calls before it as its answer needs. */
export function linkToCall(server: LinkedServer, call: ToolCall, before: readonly ToolCall[] = []): PlaygroundLink {
  const changesState = before.some(({ tool }) => !READS.test(tool));
  const { expected_catalog_version: token, ...tokenless } = call.arguments;
  // Where the catalog cannot have changed, the Host takes that very token by itself.
  const args = token === FRESH_TOKEN && !changesState ? tokenless : call.arguments;
  const calls = changesState || PLACEHOLDER.test(JSON.stringify(args)) ? [...before] : [];
  const work = workOf(args) ?? before.map((earlier) => workOf(earlier.arguments)).findLast(Boolean);
  // A token that an earlier call was given belongs to that call.
  const options = workOf(args) ? work?.options : { ...work?.options, expected_catalog_version: undefined };
  return {
    href: `/playground/${flowFragment({ ...work, options, server, calls, call: { tool: call.tool, arguments: args } })}`,
    words: work ? 'Open in playground' : 'Open in console',
  };
}

import { canonicalJson, isObject, type JsonObject } from '../../protocol/json.ts';
import { runOptionsOf, type Shared } from '../../text/share-link.ts';
import { workOf } from './browser/playground-link.ts';
import type { ServerName } from './example-source.ts';
import type { RecordedCall } from './record.ts';

/** The tools that leave a Session as it was. */
const READS = /^(validate_|plan_|trace_|pilotage_|world_status$)/;
const PLACEHOLDER = /"\$(catalog_version|run_id|ref|next_cursor)"/;
const FRESH_TOKEN = '$catalog_version';

/** Tells whether the editor, its fields and Run would send these very arguments. If not, the console must. */
function fitsEditor(tool: string, args: JsonObject, work: Shared): boolean {
  const { flow, query, input, context, mode, ...options } = args;
  const hasMode = query !== undefined || tool.startsWith('validate_') ? mode === undefined : mode === work.mode;
  return (
    /^(validate|run)_/.test(tool) &&
    hasMode &&
    // The Host traces the first Run of a program, whatever it is asked (no-untraced-first-run).
    options.trace_level !== 'none' &&
    (isObject(flow) || typeof query === 'string') &&
    [input, context].every((value) => value === undefined || isObject(value)) &&
    canonicalJson(options) === canonicalJson(runOptionsOf(options))
  );
}

/** Says what the playground must be given to answer as a recorded call was answered. It has no Stockroom. */
export function toReproduce(
  server: ServerName,
  { call: { tool, arguments: args = {}, breaksLoop }, before }: RecordedCall,
): Shared | undefined {
  if (server === 'stockroom' || tool === undefined || breaksLoop) return undefined;
  const calls = [...before];
  const changesState = calls.some((earlier) => !READS.test(earlier.tool));
  const work = workOf(args);

  if (work && fitsEditor(tool, args, work)) {
    const options = runOptionsOf(args);
    if (changesState) return { ...work, options, calls };
    return options.expected_catalog_version === FRESH_TOKEN ? work : { ...work, options };
  }
  const latestWork = work ?? calls.map((earlier) => workOf(earlier.arguments)).findLast(Boolean);
  const needsCalls = changesState || PLACEHOLDER.test(JSON.stringify(args));
  return { ...latestWork, server, calls: needsCalls ? calls : [], call: { tool, arguments: args } };
}

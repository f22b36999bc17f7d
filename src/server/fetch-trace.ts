import type { JsonObject } from '../protocol/json.ts';
import { requestError } from '../protocol/results.ts';
import type { TraceToolOutput } from '../protocol/wire.ts';
import { traceAtLevel } from './recorder.ts';
import type { Runtime } from './runtime.ts';

/** Answers the fetch door (II 6.6). */
export function fetchTrace(runtime: Runtime, args: JsonObject): TraceToolOutput {
  const { run_id: runId, trace_level: level = 'full', question } = args;
  if (level !== 'summary' && level !== 'full') {
    return requestError('invalid_request', 'A fetched trace has the trace_level "summary" or "full".');
  }
  if (question !== undefined) {
    return requestError('invalid_request', `${runtime.declaration.name} does not narrate. Leave out question.`);
  }
  const record = typeof runId === 'string' ? runtime.runs.find(runId) : undefined;
  if (record) return { ...record, trace: traceAtLevel(record.trace, level) };
  // One answer for unknown, unkept and foreign Runs (fetch-indistinguishable).
  return requestError(
    'not_found',
    'No such Run is stored. A Run can be fetched in the Session that started it, unless it was refused or sent with store: false.',
  );
}

import type { JsonObject } from '../protocol/json.ts';
import { isRequestError, requestError } from '../protocol/results.ts';
import type { TraceToolOutput } from '../protocol/wire.ts';
import { traceAtLevel } from './recorder.ts';
import type { Runtime } from './runtime.ts';
import type { Task } from './task.ts';

/** Answers the fetch door (II 6.6). */
export async function fetchTrace(
  { declaration, runs }: Runtime,
  args: JsonObject,
  task: Task,
): Promise<TraceToolOutput> {
  const { run_id: runId, trace_level: level = 'full', question } = args;
  const { name, retention } = declaration;
  if (level !== 'summary' && level !== 'full') {
    return requestError('invalid_request', 'To fetch a trace, trace_level must be "summary" or "full".');
  }
  if (question !== undefined)
    return requestError(
      'invalid_request',
      `${name} does not answer questions about a trace (trace_fetch.narrate). Leave out the "question" argument.`,
    );
  const record = typeof runId === 'string' ? await runs.find(runId, task) : undefined;
  if (record && isRequestError(record)) return record;
  if (record?.trace) return { ...record, trace: traceAtLevel(record.trace, level) };
  // One answer for unknown, expired, unkept and foreign Runs (fetch-indistinguishable).
  if (retention === 'none') return requestError('not_found', `No such Run is stored. ${name} keeps no Runs.`);
  const when = retention === 'session' ? 'in the Session that started it' : `by its caller for ${retention}`;
  return requestError(
    'not_found',
    `No such Run is stored. A Run can be fetched ${when}, unless it was refused or sent with store: false.`,
  );
}

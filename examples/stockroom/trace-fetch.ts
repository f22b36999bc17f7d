import { z } from 'zod';
import { atLevel, type Run, type Runner } from './execute.ts';
import { defineTool, requestError } from './mcp.ts';
import { LANGUAGE, type Stockroom } from './smallest.ts';

/** Step 5. Started Runs are kept for the Session, and can be fetched by id. */
export function addTraceFetch(stockroom: Stockroom, runner: Runner): void {
  const kept = new Map<string, Run>();
  runner.keep = (run) => kept.set(run.run_id, run);

  stockroom.entry.retention = 'session';
  stockroom.entry.loop.trace = 'trace_order';
  stockroom.entry.capabilities.trace_fetch = true;
  stockroom.tools.push(
    defineTool({
      name: 'trace_order',
      description: `The trace fetch stage for ${LANGUAGE}. Returns the trace of an earlier Run of this Session.`,
      input: z.object({ run_id: z.string(), trace_level: z.string().optional(), question: z.string().optional() }),
      returns: [['run_id', 'outcome', 'trace']],
      answer({ run_id, trace_level = 'full', question }) {
        if (question !== undefined)
          return requestError('invalid_request', 'Leave out "question": there is no narration.');
        if (trace_level !== 'summary' && trace_level !== 'full') {
          return requestError('invalid_request', 'A trace is fetched at "summary" or at "full".');
        }
        const run = kept.get(run_id);
        // One answer for every reason, without the id (whole-result-indistinguishable).
        return run ? atLevel(run, trace_level) : requestError('not_found', 'No such Run.');
      },
    }),
  );
}

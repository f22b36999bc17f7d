import { canonicalJson, type JsonObject } from '../protocol/json.ts';
import { isRequestError } from '../protocol/results.ts';
import { aggregateRisk } from '../protocol/risk.ts';
import type { CatalogEntry, RequestError } from '../protocol/wire.ts';
import { selectRunnable, type Order } from './execute-request.ts';
import { carryOut } from './execute.ts';
import type { Core, OwnTool, Promotion, Validation } from './language.ts';
import type { Runtime } from './runtime.ts';
import { decode, validate } from './validate.ts';

/** Calls a tool of the engine's own. If it does not succeed, the Runs that it started leave nothing behind. */
export async function callOwnTool(runtime: Runtime, tool: OwnTool, args: JsonObject): Promise<object> {
  const undo = [runtime.promotions.checkpoint()];
  const start = async (order: Pick<Order, 'source' | 'promoted' | 'input' | 'context'>) => {
    const answer = await carryOut(runtime, {
      ...order,
      mode: 'immediate',
      testRun: false,
      origin: 'engine',
      level: 'full',
      keep: runtime.declaration.retention !== 'none',
    });
    if (!isRequestError(answer)) undo.push(() => runtime.runs.forget(answer.run_id));
    return answer;
  };
  const core: Core = {
    caller: runtime.environment.caller,
    catalog: () => runtime.catalog.current(),
    validate: (source, context) => validate(runtime, source, context),
    promote: (valid, entry) => promote(runtime, valid, entry),
    startRun: (sent, input, context) => start({ source: decode(runtime, sent), input, context }),
    async startPromoted(ref, input, context) {
      const runnable = selectRunnable(runtime, { program_ref: ref });
      return isRequestError(runnable) ? runnable : start({ ...runnable, input, context });
    },
  };
  try {
    const answer = await tool.call(args, core);
    if (!isRequestError(answer)) undo.length = 0;
    return answer;
  } finally {
    for (const takeBack of undo) takeBack();
  }
}

function promote(
  runtime: Runtime,
  { source, program, response }: Validation,
  wanted: CatalogEntry,
): Promotion | RequestError {
  const { language, declaration } = runtime;
  if (!declaration.promotes) throw new Error(`To promote, ${declaration.name} must declare promotes: true.`);
  if (program === undefined) throw new Error('Only a valid program can be promoted.');
  if (!wanted.input_schema) throw new Error(`The entry ${wanted.id} needs an input_schema (promoted-in-catalog).`);

  const call = runtime.call();
  const references = language.references?.(program, call) ?? [];
  const bodyRisk = response.plan
    ? [response.plan.max_risk_hints]
    : references.flatMap((id) => call.catalog.get(id)?.risk_hints ?? []);
  const hints = aggregateRisk([wanted.risk_hints]);
  if (canonicalJson(aggregateRisk([hints, ...bodyRisk])) !== canonicalJson(hints)) {
    throw new Error(`The entry ${wanted.id} looks safer than its body (promoted-risk-honest).`);
  }
  const entry = runtime.promotions.add({ source, program, references }, wanted, call.catalog);
  return isRequestError(entry) ? entry : { ref: entry.id, entry, catalog_version: runtime.catalog.current().version };
}

import { canonicalJson, type JsonObject } from '../protocol/json.ts';
import { isRequestError } from '../protocol/results.ts';
import { aggregateRisk } from '../protocol/risk.ts';
import type { CatalogEntry, RequestError } from '../protocol/wire.ts';
import { carryOut } from './execute.ts';
import type { Core, OwnTool, Promotion, Validation } from './language.ts';
import type { Runtime } from './runtime.ts';
import { decode, validate } from './validate.ts';

/** Calls a tool of the engine's own. If it does not succeed, the Runs that it started are not kept. */
export async function callOwnTool(runtime: Runtime, tool: OwnTool, args: JsonObject): Promise<object> {
  let unannounced: string[] = [];
  const core: Core = {
    caller: runtime.environment.caller,
    catalog: () => runtime.catalog.current(),
    validate: (source, context) => validate(runtime, source, context),
    promote: (valid, entry) => promote(runtime, valid, entry),
    async startRun(sent, input, context) {
      const answer = await carryOut(runtime, {
        source: decode(runtime, sent),
        input,
        context,
        mode: 'immediate',
        testRun: false,
        origin: 'engine',
        level: 'full',
        keep: runtime.declaration.retention !== 'none',
      });
      if (!isRequestError(answer)) unannounced.push(answer.run_id);
      return answer;
    },
  };
  try {
    const answer = await tool.call(args, core);
    if (!isRequestError(answer)) unannounced = [];
    return answer;
  } finally {
    for (const runId of unannounced) runtime.runs.forget(runId);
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

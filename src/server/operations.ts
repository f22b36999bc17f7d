import type { JsonObject } from '../protocol/json.ts';
import { isRequestError, requestError } from '../protocol/results.ts';
import { aggregateRisk } from '../protocol/risk.ts';
import { quoteAll } from '../protocol/suggest.ts';
import type * as Wire from '../protocol/wire.ts';
import { execute } from './execute.ts';
import { fetchTrace } from './fetch-trace.ts';
import type { Awaitable, Caller, Language, OwnTool } from './language.ts';
import { learn } from './learn.ts';
import { lookup } from './lookup.ts';
import { callOwnTool } from './own-tools.ts';
import type { Queue } from './queue.ts';
import type { Environment, Runtime } from './runtime.ts';
import { Task } from './task.ts';
import { validate } from './validate.ts';

/**
 * The six operations of II 6 for one caller. Arguments go by their names in the MCP binding. A request whose signal
 * aborts is dropped if it is still waiting, and asked to stop if it has begun.
 */
export interface Session {
  readonly caller: Caller;
  /** The definition's welcome text for this way of serving, if it has one. */
  readonly instructions: string | undefined;
  /** As they are served: each declaration has the retention that the manifest states. */
  readonly languages: readonly Language[];
  discover(): Wire.Manifest;
  learn(language: unknown, args: JsonObject, signal?: AbortSignal): Promise<Wire.GetGuideToolOutput>;
  lookup(language: unknown, args: JsonObject, signal?: AbortSignal): Promise<Wire.CatalogToolOutput>;
  validate(language: unknown, args: JsonObject, signal?: AbortSignal): Promise<Wire.ValidateToolOutput>;
  execute(language: unknown, args: JsonObject, signal?: AbortSignal): Promise<Wire.ExecuteToolOutput>;
  trace(language: unknown, args: JsonObject, signal?: AbortSignal): Promise<Wire.TraceToolOutput>;
  callOwnTool(language: unknown, tool: OwnTool, args: JsonObject, signal?: AbortSignal): Promise<object>;
  /** Gives the most that a Language's entries can do, or nothing if it has none or they cannot be read. */
  catalogRisk(language: string, signal?: AbortSignal): Promise<Wire.RiskHints | undefined>;
  /** Says how long no request has been waiting or running. */
  idleMs(): number;
  /** Cancels every request, and gives the Session's memory back to the process. Later requests get `refusal`. */
  close(refusal?: Wire.RequestError): void;
}

/** Does some work when the caller's earlier requests have been answered. */
export type InTurn = Queue['serve'];

/** Makes the members of a Session that call on its Languages. */
export function operationsOf(
  runtimes: readonly Runtime[],
  inTurn: InTurn,
  { caller, limits, onError }: Pick<Environment, 'caller' | 'limits' | 'onError'>,
): Pick<Session, 'learn' | 'lookup' | 'validate' | 'execute' | 'trace' | 'callOwnTool' | 'catalogRisk'> {
  const find = (name: unknown): Runtime | undefined => runtimes.find(({ declaration }) => declaration.name === name);
  const operation =
    <Result>(answer: (runtime: Runtime, args: JsonObject, task: Task) => Awaitable<Result>) =>
    async (name: unknown, args: JsonObject, signal?: AbortSignal): Promise<Result | Wire.RequestError> => {
      const runtime = find(name);
      if (runtime) return inTurn(args, signal, (task) => answer(runtime, args, task));
      const names = quoteAll(runtimes.map(({ declaration }) => declaration.name));
      return requestError('not_found', `No Language has that name. This server has ${names}.`);
    };

  return {
    learn: operation(learn),
    lookup: operation(lookup),
    validate: operation(async (runtime, args, task) => {
      await runtime.promotions.refresh();
      const validation = await validate(runtime, args[runtime.declaration.argument], args.context, task);
      return isRequestError(validation) ? validation : validation.response;
    }),
    execute: operation(execute),
    trace: operation(fetchTrace),
    callOwnTool: (name, tool, args, signal) =>
      operation((runtime, _args, task) => callOwnTool(runtime, tool, args, task))(name, args, signal),
    catalogRisk(name, signal) {
      const task = new Task();
      return task.under(signal, async () => {
        try {
          const entries = (await task.wait(find(name)?.language.catalog?.(caller, task.signal), limits.runMs)) ?? [];
          return entries.length > 0 ? aggregateRisk(entries.map((entry) => entry.risk_hints)) : undefined;
        } catch (error) {
          if (!task.signal.aborted) onError(error);
          return undefined;
        }
      });
    },
  };
}

import { durationMs } from '../protocol/duration.ts';
import type { JsonObject } from '../protocol/json.ts';
import { secureHex } from '../protocol/random.ts';
import { isRequestError, requestError } from '../protocol/results.ts';
import { aggregateRisk } from '../protocol/risk.ts';
import { quote, quoteAll } from '../protocol/suggest.ts';
import type * as Wire from '../protocol/wire.ts';
import { definitionFaults } from './definition-faults.ts';
import { buildManifest } from './discover.ts';
import { execute } from './execute.ts';
import { fetchTrace } from './fetch-trace.ts';
import type { Awaitable, Caller, Duration, Language, OwnTool, ServerDefinition, Serving } from './language.ts';
import { learn } from './learn.ts';
import { DEFAULT_LIMITS, type Limits } from './limits.ts';
import { lookup } from './lookup.ts';
import { MemoryUse } from './memory-use.ts';
import { callOwnTool } from './own-tools.ts';
import { Queue } from './queue.ts';
import { asServed, DEFAULT_RETENTION } from './retention.ts';
import { RunStore } from './run-store.ts';
import { Runtime, type Environment } from './runtime.ts';
import { sharingOf } from './sharing.ts';
import type { Store } from './store/store.ts';
import { Task } from './task.ts';
import { validate } from './validate.ts';

/** How to open a Session. Everything has a default. */
export interface SessionOptions extends Partial<Pick<Environment, 'caller' | 'randomHex' | 'now' | 'onError'>> {
  readonly limits?: Partial<Limits>;
  /** Where Runs, keys and promotions outlive the process. They then belong to the caller, not to the Session. */
  readonly store?: Store;
  /** With a store: how long to keep the Runs and keys of a Language that declares no duration. The default is `P1D`. */
  readonly retention?: Duration | (string & {});
  /** With a store: says that all anonymous Sessions are one person's, as they are on stdio. */
  readonly singleUser?: boolean;
}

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

/** The caller of a Session that nobody has identified. */
export const ANONYMOUS: Caller = { id: 'anonymous', roles: [] };

/** A Session that is dropped without `close` must not stay in the count of the process. */
const unclosed = new FinalizationRegistry<MemoryUse>((memory) => memory.release());

/** Opens a Session with state of its own. Throws if the definition could not keep what it declares. */
export function openSession(definition: ServerDefinition, options: SessionOptions = {}): Session {
  return openFor(definition, options);
}

/** Opens the state of a Session or, with `stateless`, that of a caller who has none. */
export function openFor(definition: ServerDefinition, options: SessionOptions, stateless?: { keyMs: number }): Session {
  const { caller = ANONYMOUS, store, retention = DEFAULT_RETENTION, onError = console.error } = options;
  if (!isDuration(retention)) {
    throw new Error(`The retention ${quote(retention)} is no ISO 8601 duration. Write it as "PT1H" or "P7D".`);
  }
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const serving: Serving = {
    stateless: stateless !== undefined,
    retention: store ? retention : stateless ? 'none' : 'session',
  };
  const isStranger = caller.id === ANONYMOUS.id && !stateless && !options.singleUser;
  const environment: Environment = {
    caller,
    owner: { server: definition.name, caller: caller.id },
    sharing: sharingOf(definition, store, isStranger),
    limits,
    serving,
    memory: new MemoryUse(limits),
    randomHex: options.randomHex ?? secureHex,
    now: options.now ?? (() => performance.now()),
    onError(error) {
      try {
        onError(error);
      } catch {
        // A listener that throws must not cost a started Run its outcome.
      }
    },
  };
  const languages = definition.open(caller, serving).map((language) => asServed(language, serving));
  const manifest = buildManifest(languages.map(({ declaration }) => declaration));
  const instructions = definition.instructionsFor?.(serving) ?? definition.instructions;
  const faults = definitionFaults(instructions, languages, manifest, environment);
  if (faults.length > 0)
    throw new Error(`The server "${definition.name}" is not well defined:\n- ${faults.join('\n- ')}`);

  const runs = new RunStore(environment, store, store ? durationMs(retention) : (stateless?.keyMs ?? Infinity));
  const runtimes = languages.map((language) => new Runtime(language, environment, runs));
  const queue = new Queue(environment);
  const find = (name: unknown): Runtime | undefined => runtimes.find(({ declaration }) => declaration.name === name);
  unclosed.register(queue, environment.memory);

  const operation =
    <Result>(answer: (runtime: Runtime, args: JsonObject, task: Task) => Awaitable<Result>) =>
    async (name: unknown, args: JsonObject, signal?: AbortSignal): Promise<Result | Wire.RequestError> => {
      const runtime = find(name);
      if (runtime) return queue.serve(args, signal, (task) => answer(runtime, args, task));
      const names = quoteAll(manifest.languages.map((entry) => entry.name));
      return requestError('not_found', `No Language has that name. This server has ${names}.`);
    };

  return {
    caller,
    instructions,
    languages,
    discover: () => manifest,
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
          if (!task.signal.aborted) environment.onError(error);
          return undefined;
        }
      });
    },
    idleMs: () => (runs.hasOverdue ? 0 : queue.idleMs),
    close(refusal) {
      queue.close(refusal);
      environment.memory.release();
    },
  };
}

function isDuration(text: string): text is Duration {
  return durationMs(text) > 0;
}

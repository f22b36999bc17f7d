import type { JsonObject } from '../protocol/json.ts';
import { secureHex } from '../protocol/random.ts';
import { isRequestError, requestError } from '../protocol/results.ts';
import { quoteAll } from '../protocol/suggest.ts';
import type * as Wire from '../protocol/wire.ts';
import { definitionFaults } from './definition-faults.ts';
import { buildManifest } from './discover.ts';
import { execute } from './execute.ts';
import { fetchTrace } from './fetch-trace.ts';
import type { Awaitable, Caller, Language, OwnTool, ServerDefinition } from './language.ts';
import { learn } from './learn.ts';
import { DEFAULT_LIMITS, type Limits } from './limits.ts';
import { lookup } from './lookup.ts';
import { callOwnTool } from './own-tools.ts';
import { RunStore } from './run-store.ts';
import { Runtime, type Environment } from './runtime.ts';
import { validate } from './validate.ts';

/** How to open a Session. Everything has a default. */
export interface SessionOptions extends Partial<Omit<Environment, 'limits'>> {
  readonly limits?: Partial<Limits>;
}

/** The six operations of II 6 for one caller. Arguments go by their names in the MCP binding. */
export interface Session {
  readonly languages: readonly Language[];
  discover(): Wire.Manifest;
  learn(language: unknown, args: JsonObject): Promise<Wire.GetGuideToolOutput>;
  lookup(language: unknown, args: JsonObject): Promise<Wire.CatalogToolOutput>;
  validate(language: unknown, args: JsonObject): Promise<Wire.ValidateToolOutput>;
  execute(language: unknown, args: JsonObject): Promise<Wire.ExecuteToolOutput>;
  trace(language: unknown, args: JsonObject): Promise<Wire.TraceToolOutput>;
  callOwnTool(language: unknown, tool: OwnTool, args: JsonObject): Promise<object>;
}

/** The caller of a Session that nobody has identified. */
export const ANONYMOUS: Caller = { id: 'anonymous', roles: [] };

/** Opens a Session with state of its own. Throws if the definition could not keep what it declares. */
export function openSession(definition: ServerDefinition, options: SessionOptions = {}): Session {
  const environment: Environment = {
    caller: options.caller ?? ANONYMOUS,
    limits: { ...DEFAULT_LIMITS, ...options.limits },
    randomHex: options.randomHex ?? secureHex,
    now: options.now ?? (() => performance.now()),
    onError: options.onError ?? ((error) => console.error(error)),
  };
  const languages = definition.open(environment.caller);
  const manifest = buildManifest(languages.map(({ declaration }) => declaration));
  const faults = definitionFaults(definition, languages, manifest, environment.caller);
  if (faults.length > 0)
    throw new Error(`The server "${definition.name}" is not well defined:\n- ${faults.join('\n- ')}`);

  const runs = new RunStore(environment.limits);
  const runtimes = languages.map((language) => new Runtime(language, environment, runs));
  let queue: Promise<unknown> = Promise.resolve();

  /** Serves one request at a time, so nothing moves between a drift check and its Run, and twins share one Run. */
  function serve<Result>(
    name: unknown,
    operation: (runtime: Runtime) => Awaitable<Result>,
  ): Promise<Result | Wire.RequestError> {
    const runtime = runtimes.find(({ declaration }) => declaration.name === name);
    if (!runtime) {
      const names = quoteAll(manifest.languages.map((entry) => entry.name));
      return Promise.resolve(requestError('not_found', `No Language has that name. This server has ${names}.`));
    }
    const answer = queue
      .then(() => operation(runtime))
      .catch((error: unknown) => {
        environment.onError(error);
        return requestError('internal', 'The server failed on this request. The fault is its own, not the request’s.');
      });
    queue = answer.catch(() => undefined);
    return answer;
  }

  return {
    languages,
    discover: () => manifest,
    learn: (name, args) => serve(name, (runtime) => learn(runtime, args)),
    lookup: (name, args) => serve(name, (runtime) => lookup(runtime, args)),
    validate: (name, args) =>
      serve(name, async (runtime) => {
        const validation = await validate(runtime, args[runtime.declaration.argument], args.context);
        return isRequestError(validation) ? validation : validation.response;
      }),
    execute: (name, args) =>
      serve(name, (runtime) =>
        runtime.declares('execute')
          ? execute(runtime, args)
          : requestError('invalid_request', `${runtime.declaration.name} does not declare execute.`),
      ),
    trace: (name, args) => serve(name, (runtime) => fetchTrace(runtime, args)),
    callOwnTool: (name, tool, args) => serve(name, (runtime) => callOwnTool(runtime, tool, args)),
  };
}

import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL } from '../protocol/constants.ts';
import { isBlank, unwrap } from '../protocol/host-habits.ts';
import { isObject, isOneOf, isPlainObject, type JsonObject } from '../protocol/json.ts';
import { lostNumberFault } from '../protocol/numbers.ts';
import { CALLBACK, checkOptions, optionFault, wholeNumber, type OptionKinds } from '../protocol/options.ts';
import { quote, quoteAll } from '../protocol/suggest.ts';
import type { Manifest } from '../protocol/wire.ts';
import { readOrdinaryReply, type Answer } from './answers.ts';
import type { CarrierError, Connection, ListedTool, Reply } from './connection.ts';
import { discover } from './discovery.ts';
import { passedResult, reportResult, type ToolResult } from './dispatch.ts';
import type { Approver } from './gate.ts';
import { KnownServer, SESSION_TRIES } from './known-server.ts';
import { LanguageClient, type Denied, type Invalid, type RunReport } from './language-client.ts';
import { CALL_OPTIONS, copyAsSent, fromArguments, misuse, type CallOptions } from './run-request.ts';
import { REMEMBERED_KEYS } from './sent-keys.ts';

export interface HostOptions {
  /** Asked before each risky Run. Without it, every such Run is denied. */
  readonly approve?: Approver;
  /** How many idempotency keys the Host remembers. After that it refuses new ones. The default is 100,000. */
  readonly rememberedKeys?: number;
}

export const HOST_OPTIONS: OptionKinds<HostOptions> = { approve: CALLBACK, rememberedKeys: wholeNumber(1, 10_000_000) };

/** A generic Pilotage Client. It knows no Language, and every execute request passes its gate. */
export interface Host {
  readonly manifest: Manifest;
  readonly tools: readonly ListedTool[];
  readonly instructions: string | undefined;
  /** Picks a Language by name, or the first. Throws if the manifest has no such name. */
  language(name?: string): LanguageClient;
  /**
   * Takes a model's tool call, with `args` as an object or as its JSON. A call of an execute tool goes through the whole
   * standard loop, any other as it is.
   */
  dispatch(name: string, args?: unknown, options?: CallOptions): Promise<ToolResult>;
  /** Does what `dispatch` does, for a program: the answer is a value, and catalog drift is reported, not recovered from. */
  callTool(name: string, args?: JsonObject, options?: CallOptions): Promise<Answer<JsonObject> | Invalid | Denied>;
  /** Tells whether a call of a tool would go through the loop. A name that it does not know has it discover again. */
  kindOf(name: string): Promise<'execute' | 'ordinary' | 'unlisted' | CarrierError>;
  close(): Promise<void>;
}

/** Discovers the Server on a connection. If that fails, it closes the connection and throws. */
export async function openHost(connection: Connection, options: HostOptions = {}): Promise<Host> {
  const { approve = () => false, rememberedKeys = REMEMBERED_KEYS } = checkOptions('openHost', options, HOST_OPTIONS);
  const discovery =
    connection.discovered ??
    (await discover(connection).catch(async (error: unknown) => {
      await connection.close();
      throw error;
    }));
  const server = new KnownServer(connection, discovery, rememberedKeys);

  /** Finds the Languages that a tool executes. A shared tool belongs to those whose program it is given. */
  function executedBy(tool: string, args: JsonObject): LanguageClient[] {
    const owners = server.discovery.manifest.languages
      .filter(({ loop }) => loop.execute === tool)
      .map(({ name }) => new LanguageClient(server, name, approve));
    const addressed = owners.filter((owner) => (args[owner.programArgument('execute') ?? ''] ?? '') !== '');
    return addressed.length > 0 ? addressed : owners;
  }

  function isPilotageTool(name: string): boolean {
    const loopTools = server.discovery.manifest.languages.flatMap(({ loop }) => Object.values(loop));
    return isOneOf([MANIFEST_TOOL, GUIDE_TOOL, CATALOG_TOOL, ...loopTools], name);
  }

  async function kindOf(name: string): ReturnType<Host['kindOf']> {
    const isListed = (): boolean => server.discovery.tools.some((tool) => tool.name === name);
    // A tool that the Host has not seen may be an execute tool that has appeared since.
    if (!isListed()) server.expire();
    const failure = await server.refresh();
    if (failure) return failure;
    return executedBy(name, {}).length > 0 ? 'execute' : isListed() ? 'ordinary' : 'unlisted';
  }

  /** Takes a call of an execute tool through the loop, and sends any other as it is. */
  async function call(name: string, args: JsonObject, options: CallOptions): Promise<RunReport | Reply> {
    for (let tries = 1; ; tries++) {
      const { session } = server;
      const kind = await kindOf(name);
      if (typeof kind !== 'string') return kind;
      const language = await ownerOfRef(executedBy(name, args), args.program_ref);
      if (language) {
        const request = fromArguments(language, args);
        return 'type' in request ? request : language.run({ ...request, ...options });
      }
      // In another Session the same name may belong to an execute tool.
      const reply = await connection.callTool(name, args, { session, signal: options.signal });
      if (reply.type === 'reply' || !reply.sessionEnded || tries === SESSION_TRIES) return reply;
    }
  }

  return {
    get manifest() {
      return server.discovery.manifest;
    },
    get tools() {
      return server.discovery.tools;
    },
    instructions: connection.instructions,
    language(name) {
      const names = server.discovery.manifest.languages.map((entry) => entry.name);
      const found = names.find((candidate) => name === undefined || candidate === name);
      if (found === undefined) throw new Error(`No Language ${quote(name ?? '')}. The server has ${quoteAll(names)}.`);
      return new LanguageClient(server, found, approve);
    },
    async dispatch(name, given, options, ...surplus: unknown[]) {
      const args = isBlank(given) ? {} : unwrap(given ?? {});
      const ending =
        misuse(...callFaults('dispatch', args, options, surplus)) ??
        (await call(name, { ...Object(args) }, { ...options }));
      // The Model gets the reply untouched, but the Host must see any sign in it that the Server has changed.
      if (ending.type === 'reply' && isPilotageTool(name)) server.read(ending, Object(args), isObject);
      if (ending.type === 'reply') return passedResult(ending);
      return reportResult(ending, isObject(args) && Boolean(args.idempotency_key));
    },
    async callTool(name, given = {}, options, ...surplus: unknown[]) {
      const refusal = misuse(...callFaults('callTool', given, options, surplus));
      if (refusal) return refusal;
      const copy = copyAsSent(given);
      if (copy.type !== 'result') return copy;
      const args = copy.value;
      const ending = await call(name, args, { ...options, driftRetries: options?.driftRetries ?? 0 });
      if (ending.type === 'ran') return { type: 'result', value: { ...ending.response } };
      if (ending.type !== 'reply') return ending;
      return isPilotageTool(name) ? server.read(ending, args, isObject) : readOrdinaryReply(ending);
    },
    kindOf,
    close: () => connection.close(),
  };
}

/** An option of a Run that is given after the arguments, and not among them, must not be ignored. */
function callFaults(
  method: string,
  args: unknown,
  options: unknown,
  surplus: unknown[],
): (string | false | undefined)[] {
  const fault = optionFault(method, options, CALL_OPTIONS);
  return [
    isPlainObject(args) ? lostNumberFault(args) : 'The arguments of a tool must be a JSON object.',
    fault !== undefined && `${fault} Put the options of a Run, such as test_run, in the tool’s arguments.`,
    surplus.some((it) => it !== undefined) && `${method} takes a name, arguments and options, and nothing more.`,
  ];
}

/** Among Languages that share an execute tool, picks the one whose catalog has the ref, or else the first. */
async function ownerOfRef(languages: readonly LanguageClient[], ref: unknown): Promise<LanguageClient | undefined> {
  if (languages.length > 1 && typeof ref === 'string') {
    for (const language of languages) if ((await language.entry(ref)).type === 'result') return language;
  }
  return languages[0];
}

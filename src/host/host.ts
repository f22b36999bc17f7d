import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL } from '../protocol/constants.ts';
import { isBlank, unwrap } from '../protocol/host-habits.ts';
import { isObject, isOneOf, type JsonObject } from '../protocol/json.ts';
import { quote, quoteAll } from '../protocol/suggest.ts';
import type { Manifest } from '../protocol/wire.ts';
import { notSent, readOrdinaryReply, type Answer } from './answers.ts';
import type { Connection, ListedTool } from './connection.ts';
import { discover } from './discovery.ts';
import { failureResult, passedResult, reportResult, runArguments, type ToolResult } from './dispatch.ts';
import type { Approver } from './gate.ts';
import { KnownServer } from './known-server.ts';
import { LanguageClient, type Denied, type RunSettings } from './language-client.ts';

export interface HostOptions {
  /** Asked before each risky Run. Without it, every such Run is denied. */
  readonly approve?: Approver;
}

/** `onEvent` hears the steps of a call of an execute tool. */
export type CallOptions = Pick<RunSettings, 'onEvent'>;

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
  /** Calls any tool with these exact arguments. A call of an execute tool passes the gate first. */
  callTool(name: string, args?: JsonObject, options?: CallOptions): Promise<Answer<JsonObject> | Denied>;
  close(): Promise<void>;
}

/** Discovers the Server on a connection. If that fails, it closes the connection and throws. */
export async function openHost(connection: Connection, { approve = () => false }: HostOptions = {}): Promise<Host> {
  const discovery =
    connection.discovered ??
    (await discover(connection).catch(async (error: unknown) => {
      await connection.close();
      throw error;
    }));
  const server = new KnownServer(connection, discovery);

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
    async dispatch(name, given, { onEvent } = {}) {
      const args = isBlank(given) ? {} : unwrap(given ?? {});
      if (!isObject(args)) return failureResult(notSent(`The arguments of ${quote(name)} must be a JSON object.`));
      const failure = await server.refresh();
      if (failure) return failureResult(failure);
      const language = await ownerOfRef(executedBy(name, args), args.program_ref);
      if (!language) return passedResult(await connection.callTool(name, args));
      let wasSent = false;
      const report = await runArguments(language, args, (event) => {
        if (event.type === 'sent' || event.type === 'drifted') wasSent = event.type === 'sent';
        onEvent?.(event);
      });
      return reportResult(report, { wasSent, hasKey: Boolean(args.idempotency_key) });
    },
    async callTool(name, given = {}, { onEvent } = {}) {
      const args = structuredClone(given);
      const failure = await server.refresh();
      if (failure) return failure;
      const languages = executedBy(name, args);
      for (const language of languages) {
        const denied = await language.gateArguments(args, onEvent);
        if (denied) return denied;
      }
      if (languages.length > 0) {
        const { expected_catalog_version: token } = args;
        const catalogVersion = typeof token === 'string' ? token : undefined;
        onEvent?.({ type: 'sent', catalogVersion, arguments: structuredClone(args) });
      }
      if (isPilotageTool(name)) return server.call(name, args, isObject);
      return readOrdinaryReply(await connection.callTool(name, args));
    },
    close: () => connection.close(),
  };
}

/** Among Languages that share an execute tool, picks the one whose catalog has the ref, or else the first. */
async function ownerOfRef(languages: readonly LanguageClient[], ref: unknown): Promise<LanguageClient | undefined> {
  if (languages.length > 1 && typeof ref === 'string') {
    for (const language of languages) if ((await language.entry(ref)).type === 'result') return language;
  }
  return languages[0];
}

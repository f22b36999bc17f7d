import { isObject, type JsonObject } from '../protocol/json.ts';
import { quote, quoteAll } from '../protocol/suggest.ts';
import type { Manifest } from '../protocol/wire.ts';
import type { Answer } from './answers.ts';
import type { Connection, ListedTool } from './connection.ts';
import { discover } from './discovery.ts';
import type { Approver } from './gate.ts';
import { LanguageClient, type Denied } from './language-client.ts';
import { Link } from './link.ts';

export interface HostOptions {
  /** Asked before each risky Run. Without it, every such Run is denied. */
  readonly approve?: Approver;
}

/** A generic Pilotage Client. It knows no Language, and every execute request passes its gate. */
export interface Host {
  readonly manifest: Manifest;
  readonly tools: readonly ListedTool[];
  readonly instructions: string | undefined;
  /** Picks a Language by name, or the first. Throws if the manifest has no such name. */
  language(name?: string): LanguageClient;
  /** Calls any tool with these exact arguments. A call of an execute tool passes the gate first. */
  callTool(name: string, args?: JsonObject): Promise<Answer<JsonObject> | Denied>;
  close(): Promise<void>;
}

/** Discovers the Server on a connection. If that fails, it closes the connection and throws. */
export async function openHost(connection: Connection, { approve = () => false }: HostOptions = {}): Promise<Host> {
  const discovery = await discover(connection).catch(async (error: unknown) => {
    await connection.close();
    throw error;
  });
  const link = new Link(connection, discovery);

  /** Finds the Languages whose gate a call must pass. A shared tool belongs to those whose program it is given. */
  function gatesOf(tool: string, args: JsonObject): LanguageClient[] {
    const owners = link.discovery.manifest.languages
      .filter(({ loop }) => loop.execute === tool)
      .map(({ name }) => new LanguageClient(link, name, approve));
    const addressed = owners.filter((owner) => Object.hasOwn(args, owner.programArgument('execute') ?? ''));
    return addressed.length > 0 ? addressed : owners;
  }

  return {
    get manifest() {
      return link.discovery.manifest;
    },
    get tools() {
      return link.discovery.tools;
    },
    instructions: connection.instructions,
    language(name) {
      const names = link.discovery.manifest.languages.map((entry) => entry.name);
      const found = names.find((candidate) => name === undefined || candidate === name);
      if (found === undefined) throw new Error(`No Language ${quote(name ?? '')}. The server has ${quoteAll(names)}.`);
      return new LanguageClient(link, found, approve);
    },
    async callTool(name, given = {}) {
      const args = structuredClone(given);
      const failure = await link.refresh();
      if (failure) return failure;
      for (const language of gatesOf(name, args)) {
        const denied = await language.gateArguments(args);
        if (denied) return denied;
      }
      return link.call(name, args, isObject);
    },
    close: () => connection.close(),
  };
}

import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { MessageExtraInfo } from '@modelcontextprotocol/sdk/types.js';
import { isObject } from '../protocol/json.ts';
import type { Awaitable, Caller, ServerDefinition } from '../server/language.ts';
import { ANONYMOUS, openSession, type Session } from '../server/session.ts';
import { openStateless, stateName, type StatelessOptions, type StatelessServer } from '../server/stateless.ts';
import { answerBeside } from './beside.ts';
import { interpose, type Incoming, type SdkServer } from './interpose.ts';
import { statelessRevision } from './revisions.ts';

/** What is known of a request's sender. Over stdio, nothing is. */
export interface Sender {
  /** What the SDK's authentication has verified. */
  readonly authInfo: MessageExtraInfo['authInfo'];
  readonly headers: Headers;
}

export interface MountOptions extends StatelessOptions {
  /** The caller of every request, if `identify` is not given. */
  readonly caller?: Caller;
  /** Names the caller of each request. With `undefined`, the request gets the server's own tools alone. */
  readonly identify?: (sender: Sender) => Awaitable<Caller | undefined>;
  /**
   * Says that the SDK server lasts for one request, so that state belongs to the caller. The default is true for a
   * request of MCP 2026-07-28, and for one over HTTP with no Session.
   */
  readonly stateless?: boolean;
}

const mounted = new WeakSet<SdkServer>();
const checked = new WeakSet<ServerDefinition>();
/** Callers outlive the SDK servers that are made for their requests. The keys are store, definition and bounds. */
const statelessServers = new WeakMap<object, WeakMap<ServerDefinition, Map<string, StatelessServer>>>();

/** Adds Pilotage to an `McpServer` or a `Server` of either SDK, beside its own tools. Call it before `connect`. */
export function mount(
  mcpServer: SdkServer | { readonly server: SdkServer },
  definition: ServerDefinition,
  options: MountOptions = {},
): void {
  const server = 'server' in mcpServer ? mcpServer.server : mcpServer;
  if (server.transport) throw new Error('The MCP server is connected already. Call mount before connect.');
  if (mounted.has(server)) throw new Error('A server has one manifest. Mount one definition with all its Languages.');
  // A faulty definition fails here, not at the first client.
  if (!checked.has(definition)) openSession(definition, options).close();
  checked.add(definition);
  mounted.add(server);

  const { identify = () => options.caller ?? ANONYMOUS } = options;
  interpose(server, (transport) => {
    const sessions = new Map<string, Session>();

    async function sessionFor(incoming: Incoming): Promise<Session | undefined> {
      const caller = await identify(senderOf(incoming));
      if (!caller || incoming.signal.aborted) return undefined;
      try {
        return sessionOf(caller, options.stateless ?? hasNoSession(incoming, transport));
      } catch (error) {
        // A Language that cannot open for this caller leaves them the server's own tools.
        (options.onError ?? console.error)(error);
        return undefined;
      }
    }

    function sessionOf(caller: Caller, isStateless: boolean): Session {
      if (isStateless) {
        // However many callers there are, the server's own tools go on working.
        const callers = statelessServer(definition, options);
        return callers.serve(caller) ?? callers.turnAway(caller);
      }
      const name = stateName(caller);
      const session = sessions.get(name) ?? openSession(definition, { ...options, caller });
      sessions.set(name, session);
      return session;
    }

    return {
      answer: (incoming) => answerBeside(incoming, () => sessionFor(incoming), options.onError),
      close: () => sessions.forEach((session) => session.close()),
    };
  });
}

function statelessServer(definition: ServerDefinition, options: MountOptions): StatelessServer {
  const key = options.store ?? definition;
  const bounds = JSON.stringify([options.limits, options.retention, options.callers, options.idleMs]);
  const ofStore = statelessServers.get(key) ?? new WeakMap<ServerDefinition, Map<string, StatelessServer>>();
  const servers = ofStore.get(definition) ?? new Map<string, StatelessServer>();
  const server = servers.get(bounds) ?? openStateless(definition, options);
  statelessServers.set(key, ofStore.set(definition, servers.set(bounds, server)));
  return server;
}

/** SDK 1 tells of an HTTP request in `requestInfo`, and SDK 2 in `request`. */
function headersOf({ extra }: Incoming): Headers | undefined {
  if (isObject(extra) && extra.request instanceof Request) return extra.request.headers;
  const given = extra?.requestInfo?.headers;
  return (
    given && new Headers(Object.entries(given).map(([name, value = '']): [string, string] => [name, String(value)]))
  );
}

function senderOf(incoming: Incoming): Sender {
  return { authInfo: incoming.extra?.authInfo, headers: headersOf(incoming) ?? new Headers() };
}

function hasNoSession(incoming: Incoming, { sessionId }: Transport): boolean {
  return (
    statelessRevision(incoming.request) !== undefined || (sessionId === undefined && headersOf(incoming) !== undefined)
  );
}

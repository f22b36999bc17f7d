import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CALLBACK, FLAG, type OptionKinds } from '../../protocol/options.ts';
import { CallerState } from '../../server/caller-state.ts';
import { ANONYMOUS, identityFault } from '../../server/caller.ts';
import type { Awaitable, Caller, ServerDefinition } from '../../server/language.ts';
import type { Session } from '../../server/operations.ts';
import { checkServerOptions, SESSION_OPTIONS, STATELESS_OPTIONS, type StatelessOptions } from '../../server/options.ts';
import { openChecked } from '../../server/session.ts';
import { answerBeside } from './beside.ts';
import { hasNoSession, needsIdentity, senderOf, statelessSession, unidentified, type Sender } from './callers.ts';
import { interpose, type Incoming, type SdkServer } from './interpose.ts';
import { NamedServer } from './server.ts';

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

const MOUNT_OPTIONS: OptionKinds<MountOptions> = {
  ...SESSION_OPTIONS,
  ...STATELESS_OPTIONS,
  identify: CALLBACK,
  stateless: FLAG,
};

const ADD_IDENTIFY =
  'The request has credentials, but mount has no "identify" option to read them. Add "identify", a function that returns { id, roles } for each user. If all clients are one user, add the "caller" option instead.';

const mounted = new WeakSet<SdkServer>();
const checked = new WeakSet<ServerDefinition>();

/** Makes an SDK server for any transport of the SDK. Handlers that you add are served beside Pilotage's. */
export function createMcpServer(definition: ServerDefinition, options: MountOptions = {}): Server {
  checkServerOptions('createMcpServer', options, MOUNT_OPTIONS);
  const server = new NamedServer(definition);
  mount(server, definition, options);
  return server;
}

/** Adds Pilotage to an `McpServer` or a `Server` of either SDK, beside its own tools. Call it before `connect`. */
export function mount(
  mcpServer: SdkServer | { readonly server: SdkServer },
  definition: ServerDefinition,
  given: MountOptions = {},
): void {
  const options = checkServerOptions('mount', given, MOUNT_OPTIONS);
  const server = 'server' in mcpServer ? mcpServer.server : mcpServer;
  if (server.transport) throw new Error('The MCP server is connected already. Call mount before connect.');
  if (mounted.has(server))
    throw new Error(
      'mount was already called on this server, and a server can have only one manifest. Mount one definition that has all the Languages.',
    );
  // A faulty definition fails here, not at the first client.
  if (!checked.has(definition)) openChecked(definition, options).close();
  checked.add(definition);
  mounted.add(server);

  interpose(server, (transport) => {
    const states = new Map<string, CallerState>();

    async function sessionFor(incoming: Incoming): Promise<Session | undefined> {
      const sender = senderOf(incoming);
      const caller = options.identify ? await options.identify(sender) : (options.caller ?? ANONYMOUS);
      if (!caller || incoming.signal.aborted) return undefined;
      const isStateless = options.stateless ?? hasNoSession(incoming, transport);
      try {
        const repair = repairFor(caller, sender, isStateless);
        return repair ? unidentified(definition, options, isStateless, repair) : sessionOf(caller, isStateless);
      } catch (error) {
        // A Language that cannot open for this caller leaves them the server's own tools.
        (options.onError ?? console.error)(error);
        return undefined;
      }
    }

    function sessionOf(caller: Caller, isStateless: boolean): Session {
      if (isStateless) return statelessSession(definition, caller, options);
      const asCaller = { ...options, caller };
      const state = states.get(caller.id) ?? new CallerState(definition, asCaller);
      states.set(caller.id, state);
      return state.serve(definition, asCaller);
    }

    return {
      answer: (incoming) => answerBeside(incoming, () => sessionFor(incoming), options.onError),
      close: () => states.forEach((state) => state.close()),
    };
  });

  /** Says what to change if this caller may stand for more than one user. */
  function repairFor(caller: Caller, sender: Sender, isStateless: boolean): string | undefined {
    if (options.identify) return identityFault('The caller that "identify" returned', caller);
    if (options.caller) return identityFault('The caller of mount', caller);
    return needsIdentity(sender, isStateless || options.store !== undefined) ? ADD_IDENTIFY : undefined;
  }
}

import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { JSONRPCMessage, JSONRPCRequest, RequestId } from '@modelcontextprotocol/sdk/types.js';
import { isOneOf } from '../../protocol/json.ts';
import { CALLBACK, checkOptions, DELAY, FLAG, OBJECT, wholeNumber, type OptionKinds } from '../../protocol/options.ts';
import { ANONYMOUS, identityFault } from '../../server/caller.ts';
import type { Awaitable, Caller, ServerDefinition } from '../../server/language.ts';
import { checkServerOptions, SESSION_OPTIONS, type SessionOptions } from '../../server/options.ts';
import { openChecked } from '../../server/session.ts';
import { hasCredentials } from '../server/callers.ts';
import { NOT_STATELESS } from '../server/messages.ts';
import { readMessage } from '../server/read-message.ts';
import { isStateless, MCP_REVISIONS } from '../revisions.ts';
import { sessionServer } from '../server/server.ts';
import { readToParse, refuse, UNKNOWN_SESSION, write, WRONG_METHOD, type HttpReply } from './http-reply.ts';
import { HttpSession } from './http-session.ts';
import { TRANSPORT_LIMITS, type TransportLimits } from './limits.ts';
import { DEFAULT_HOST, DEFAULT_PORT, listen, MCP_PATH, type Listening } from './listen.ts';
import { protectedResource, type OAuthOptions } from './oauth.ts';
import { GUARD_OPTIONS, guardRequests, type GuardOptions } from './origin-guard.ts';

export interface HttpOptions
  extends Partial<TransportLimits>, GuardOptions, Pick<SessionOptions, 'store' | 'retention'> {
  readonly port?: number;
  /** Serves MCP 2026-07-28 too, on the same endpoint. `sessions` and `idleMs` then also bound the callers' state. */
  readonly stateless?: boolean;
  /** Names the caller of each request, or refuses it with `undefined`. A Session serves only the caller that opened it. */
  readonly identify?: (request: IncomingMessage) => Awaitable<Caller | undefined>;
  /** Tells a client that `identify` has refused where to get a token. */
  readonly oauth?: OAuthOptions;
  readonly session?: SessionOptions;
}

const HTTP_OPTIONS: OptionKinds<HttpOptions> = {
  ...GUARD_OPTIONS,
  port: wholeNumber(0, 65_535),
  messageBytes: wholeNumber(1),
  sessions: wholeNumber(1),
  idleMs: DELAY,
  stateless: FLAG,
  identify: CALLBACK,
  store: SESSION_OPTIONS.store,
  retention: SESSION_OPTIONS.retention,
  oauth: OBJECT,
  session: OBJECT,
};

const ADD_IDENTIFY =
  'The request has credentials, but serveHttp has no "identify" option to read them. Add "identify", a function that returns { id, roles } for each user. If all clients are one user, add "caller" to the "session" option instead.';

/** An MCP endpoint that is listening. */
export interface HttpServer extends Listening {
  readonly openSessions: number;
}

/** Serves a definition over Streamable HTTP, with a private Session for each `initialize`. */
export async function serveHttp(definition: ServerDefinition, given: HttpOptions = {}): Promise<HttpServer> {
  const options = checkOptions('serveHttp', given, HTTP_OPTIONS);
  const { host = DEFAULT_HOST, port = DEFAULT_PORT, allowedHosts, allowedOrigins } = options;
  const { store = options.session?.store, retention = options.session?.retention } = options;
  const merged = {
    ...checkOptions('"session" of serveHttp', options.session ?? {}, SESSION_OPTIONS),
    store,
    retention,
  };
  const { caller: everyone = ANONYMOUS, ...sessionOptions } = checkServerOptions(
    '"session" of serveHttp',
    merged,
    SESSION_OPTIONS,
  );
  const { identify = () => ({ ...ANONYMOUS, ...everyone }) } = options;
  const isOneUser = options.session?.caller !== undefined || sessionOptions.singleUser;
  const { onError = console.error } = sessionOptions;
  const { messageBytes = TRANSPORT_LIMITS.messageBytes, idleMs = TRANSPORT_LIMITS.idleMs } = options;
  const mostSessions = options.sessions ?? TRANSPORT_LIMITS.sessions;
  const isAnswered = guardRequests({ host, allowedHosts, allowedOrigins });
  const oauth = protectedResource(options.oauth, MCP_PATH);
  if (options.oauth && !options.identify)
    throw new TypeError(
      'The "oauth" option of serveHttp does not check access tokens. Add the "identify" option, and check the token there.',
    );
  const sessions = new Map<unknown, { transport: HttpSession; callerId: string }>();
  // A faulty definition fails here, not at the first client.
  openChecked(definition, { ...sessionOptions, caller: everyone }).close();
  const statelessOptions = { ...sessionOptions, callers: mostSessions, idleMs };
  const stateless = options.stateless
    ? (await import('./http-stateless.ts')).statelessEndpoint(definition, statelessOptions)
    : undefined;

  async function route(request: IncomingMessage, response: ServerResponse): Promise<HttpReply> {
    const { method, url = '', headers } = request;
    if (url.replace(/\/?(\?.*)?$/, '') !== MCP_PATH)
      return oauth.metadata(request) ?? refuse(404, `The MCP endpoint is ${MCP_PATH}.`);
    if (method !== 'POST' && method !== 'DELETE') return WRONG_METHOD;
    const body = await readToParse(request, messageBytes);
    if (typeof body !== 'string') return body;
    const read = method === 'POST' ? readMessage(body) : undefined;
    const id = read && ('fault' in read ? read.fault.id : requestIn(read.message)?.id);

    const caller = await identify(request);
    if (!caller)
      return {
        ...refuse(401, 'The request is not authorised.', id),
        headers: { 'www-authenticate': oauth.challenge(request) },
      };
    const isSessionless = read && 'message' in read && isStateless(read.message, headers['mcp-protocol-version']);
    const mergesUsers = !isOneUser && ((isSessionless && stateless) || (store && definition.state === 'shared'));
    const fault = options.identify
      ? identityFault('The caller that "identify" returned', caller)
      : mergesUsers && hasCredentials(Object.keys(headers)) && ADD_IDENTIFY;
    if (fault) {
      onError(new Error(fault));
      return refuse(500, `This server cannot tell who is calling, so nothing ran. ${fault}`, id);
    }
    if (!read) return inSession(request, caller, id, (session) => session.close().then(() => ({ status: 204 })));
    if ('fault' in read) return { status: 400, body: read.fault };

    const { message } = read;
    const asked = requestIn(message);
    if (isSessionless && (stateless || asked?.method !== 'initialize')) {
      return stateless?.answer({ request, response, message, id, caller }) ?? refuse(400, NOT_STATELESS, id);
    }
    if (asked?.method === 'initialize') return open(asked, caller);
    return inSession(request, caller, id, async (session) => {
      if (asked) return { status: 200, body: await session.answer(asked, caller) };
      session.deliver(message);
      return { status: 202 };
    });
  }

  function inSession(
    { headers }: IncomingMessage,
    caller: Caller,
    id: RequestId | undefined,
    serve: (session: HttpSession) => Promise<HttpReply>,
  ): Awaitable<HttpReply> {
    const { 'mcp-session-id': sessionId, 'mcp-protocol-version': revision } = headers;
    if (sessionId === undefined) {
      return refuse(
        400,
        'Send initialize first. Then send the Mcp-Session-Id header from its response with each request.',
        id,
      );
    }
    const session = sessions.get(sessionId);
    if (session?.callerId !== caller.id) return refuse(404, UNKNOWN_SESSION, id);
    if (revision !== undefined && !isOneOf(MCP_REVISIONS, revision)) {
      return refuse(400, `MCP-Protocol-Version must be ${MCP_REVISIONS.join(' or ')}.`, id);
    }
    session.transport.touch();
    return serve(session.transport);
  }

  async function open(initialize: JSONRPCRequest, caller: Caller): Promise<HttpReply> {
    if (sessions.size >= mostSessions) {
      const message = `The server has reached its limit of ${mostSessions} Sessions. End a Session with DELETE, or wait for a Session to expire.`;
      return refuse(503, message, initialize.id);
    }
    const id = crypto.randomUUID();
    // A request that has been cancelled meanwhile has no sender any more, and so no roles.
    const server = sessionServer(
      definition,
      { ...sessionOptions, caller },
      (asked) => transport.callerOf(asked) ?? { ...caller, roles: [] },
    );
    const transport = new HttpSession(idleMs, () => sessions.delete(id));
    sessions.set(id, { transport, callerId: caller.id });
    await server.connect(transport);
    const body = await transport.answer(initialize, caller);
    if ('result' in body) return { status: 200, body, headers: { 'mcp-session-id': id } };
    await transport.close();
    return { status: 200, body };
  }

  const server = createServer((request, response) => {
    if (isAnswered(request, response)) return;
    route(request, response)
      .then((reply) => write(response, reply))
      .catch((error: unknown) => {
        if (request.readableAborted) return;
        onError(error);
        write(response, refuse(500, 'The server failed.'));
      });
  });
  const listening = await listen(server, host, port);
  return {
    url: listening.url + MCP_PATH,
    get openSessions() {
      return sessions.size;
    },
    async close() {
      stateless?.close();
      await Promise.all(Array.from(sessions.values(), ({ transport }) => transport.close()));
      await listening.close();
    },
  };
}

function requestIn(message: JSONRPCMessage): JSONRPCRequest | undefined {
  return 'method' in message && 'id' in message ? message : undefined;
}

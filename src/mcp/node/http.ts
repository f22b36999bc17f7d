import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type ServerResponse } from 'node:http';
import type { JSONRPCRequest } from '@modelcontextprotocol/sdk/types.js';
import { isOneOf } from '../../protocol/json.ts';
import type { Awaitable, Caller, ServerDefinition } from '../../server/language.ts';
import { formatBytes } from '../../server/limits.ts';
import { ANONYMOUS, openSession, type SessionOptions } from '../../server/session.ts';
import { errorMessage, readMessage } from '../messages.ts';
import { CARRIER_CODES, MCP_REVISIONS } from '../revisions.ts';
import { createMcpServer } from '../server.ts';
import { HttpSession } from './http-session.ts';
import { TRANSPORT_LIMITS, type TransportLimits } from './limits.ts';
import { listen, type Listening } from './listen.ts';
import { originGuard } from './origin-guard.ts';

export const DEFAULT_PORT = 8787;
export const DEFAULT_HOST = '127.0.0.1';
const PATH = '/mcp';

export interface HttpOptions extends Partial<TransportLimits> {
  readonly port?: number;
  readonly host?: string;
  /** Host names to accept in `Host` and `Origin`, besides the loopback names and `host`. */
  readonly allowedHosts?: readonly string[];
  /** Names the caller of each request, or refuses it with `undefined`. A Session serves only the caller that opened it. */
  readonly identify?: (request: IncomingMessage) => Awaitable<Caller | undefined>;
  readonly session?: SessionOptions;
}

/** An MCP endpoint that is listening. */
export interface HttpServer extends Listening {
  readonly openSessions: number;
}

interface HttpReply {
  readonly status: number;
  readonly body?: object;
  readonly headers?: OutgoingHttpHeaders;
}

function refuse(status: number, message: string, headers?: OutgoingHttpHeaders): HttpReply {
  return { status, headers, body: errorMessage(CARRIER_CODES.invalidRequest, message) };
}

/** Serves a definition over Streamable HTTP, with a private Session for each `initialize`. */
export async function serveHttp(definition: ServerDefinition, options: HttpOptions = {}): Promise<HttpServer> {
  const { host = DEFAULT_HOST, port = DEFAULT_PORT, allowedHosts = [], session: sessionOptions } = options;
  const { identify = () => sessionOptions?.caller ?? ANONYMOUS } = options;
  const { messageBytes = TRANSPORT_LIMITS.messageBytes, idleMs = TRANSPORT_LIMITS.idleMs } = options;
  const mostSessions = options.sessions ?? TRANSPORT_LIMITS.sessions;
  const guard = originGuard(host, allowedHosts);
  const sessions = new Map<unknown, { transport: HttpSession; callerId: string }>();
  // A faulty definition fails here, not at the first client.
  openSession(definition, sessionOptions);

  async function route(request: IncomingMessage): Promise<HttpReply> {
    const { method, url = '', headers } = request;
    const foreign = guard(headers);
    if (foreign) return refuse(403, foreign);
    if (url.replace(/\/?(\?.*)?$/, '') !== PATH) return refuse(404, `The MCP endpoint is ${PATH}.`);
    if (method !== 'POST' && method !== 'DELETE') {
      return refuse(405, 'POST a JSON-RPC message. This server opens no event stream.', { allow: 'POST, DELETE' });
    }
    const caller = await identify(request);
    if (!caller) return refuse(401, 'The request is not authorised.', { 'www-authenticate': 'Bearer' });
    if (method === 'DELETE')
      return inSession(request, caller, (session) => session.close().then(() => ({ status: 204 })));

    const text = await readBody(request, messageBytes);
    if (text === undefined) return refuse(413, `A message may have ${formatBytes(messageBytes)} at most.`);
    const read = readMessage(text);
    if ('fault' in read) return { status: 400, body: read.fault };
    const { message } = read;
    if (!('method' in message && 'id' in message)) return inSession(request, caller, async () => ({ status: 202 }));
    if (message.method === 'initialize') return open(message, caller);
    return inSession(request, caller, async (session) => ({ status: 200, body: await session.answer(message) }));
  }

  function inSession(
    { headers }: IncomingMessage,
    caller: Caller,
    serve: (session: HttpSession) => Promise<HttpReply>,
  ): Awaitable<HttpReply> {
    const { 'mcp-session-id': id, 'mcp-protocol-version': revision } = headers;
    if (id === undefined)
      return refuse(400, 'Send initialize first, then its Mcp-Session-Id header with each request.');
    const session = sessions.get(id);
    if (session?.callerId !== caller.id)
      return refuse(404, 'That Session is unknown or has expired. Initialize again.');
    if (revision !== undefined && !isOneOf(MCP_REVISIONS, revision)) {
      return refuse(400, `MCP-Protocol-Version must be ${MCP_REVISIONS.join(' or ')}.`);
    }
    session.transport.touch();
    return serve(session.transport);
  }

  async function open(initialize: JSONRPCRequest, caller: Caller): Promise<HttpReply> {
    if (sessions.size >= mostSessions) {
      const message = `The server holds its limit of ${mostSessions} Sessions. End one with DELETE, or wait for one to expire.`;
      return { status: 503, body: errorMessage(CARRIER_CODES.internal, message, initialize.id) };
    }
    const server = createMcpServer(definition, { ...sessionOptions, caller });
    const id = crypto.randomUUID();
    const transport = new HttpSession(idleMs, () => sessions.delete(id));
    sessions.set(id, { transport, callerId: caller.id });
    await server.connect(transport);
    const body = await transport.answer(initialize);
    if ('result' in body) return { status: 200, body, headers: { 'mcp-session-id': id } };
    await transport.close();
    return { status: 200, body };
  }

  const server = createServer((request, response) => {
    route(request)
      .then((reply) => write(response, reply))
      .catch((error: unknown) => {
        if (request.readableAborted) return;
        (sessionOptions?.onError ?? console.error)(error);
        write(response, { status: 500, body: errorMessage(CARRIER_CODES.internal, 'The server failed.') });
      });
  });
  const listening = await listen(server, host, port);
  return {
    url: listening.url + PATH,
    get openSessions() {
      return sessions.size;
    },
    async close() {
      await Promise.all(Array.from(sessions.values(), ({ transport }) => transport.close()));
      await listening.close();
    },
  };
}

const decoder = new TextDecoder();

/** Reads a body, or gives `undefined` as soon as it passes the limit. The rest is then read and dropped. */
function readBody(request: IncomingMessage, limit: number): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(decoder.decode(Buffer.concat(chunks))));
    request.on('error', reject);
  });
}

function write(response: ServerResponse, { status, body, headers }: HttpReply): void {
  const bytes = body && Buffer.from(JSON.stringify(body));
  const content = bytes && { 'content-type': 'application/json', 'content-length': bytes.length };
  response.writeHead(status, { ...content, ...headers }).end(bytes);
}

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { sharedStockroom, type Caller } from './callers.ts';
import { DEFAULT_STEP, LAST_STEP, stockroomServer } from './stockroom.ts';

export interface HttpOptions {
  step?: number;
  /** 0, the default, takes any free port. */
  port?: number;
  /** The origins whose pages may call the server. Any other page is refused. */
  allowOrigins?: readonly string[];
}

const CORS = {
  'Access-Control-Allow-Methods': 'GET, POST, DELETE',
  'Access-Control-Allow-Headers':
    'Authorization, Content-Type, Mcp-Session-Id, MCP-Protocol-Version, Mcp-Method, Mcp-Name',
  'Access-Control-Expose-Headers': 'Mcp-Session-Id',
};

/** Serves Streamable HTTP on loopback, with a stockroom of its own for each Session until the last step. */
export async function serveOverHttp(options: HttpOptions = {}): Promise<{ url: string; close(): Promise<void> }> {
  const { step = DEFAULT_STEP, port = 0, allowOrigins = [] } = options;
  const sessions = new Map<string, { transport: StreamableHTTPServerTransport; caller?: Caller }>();
  const identify = step === LAST_STEP ? sharedStockroom() : undefined;

  async function openSession(caller?: Caller): Promise<StreamableHTTPServerTransport> {
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, { transport, caller }),
      onsessionclosed: (id) => void sessions.delete(id),
    });
    await stockroomServer(step, randomUUID, caller).connect(transport);
    return transport;
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { origin, 'mcp-session-id': id } = request.headers;
    response.setHeader('Vary', 'Origin');
    if (origin !== undefined) {
      if (!allowOrigins.includes(origin)) return response.writeHead(403).end(`${origin} is not an allowed origin.`);
      response.setHeaders(new Headers({ ...CORS, 'Access-Control-Allow-Origin': origin }));
    }
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    const caller = identify?.(request.headers.authorization);
    if (identify && !caller) return response.writeHead(401).end('That token is not known.');
    if (id === undefined) return (await openSession(caller)).handleRequest(request, response);
    // A Session belongs to whoever opened it. To anyone else it does not exist.
    const session = sessions.get(String(id));
    if (!session || session.caller !== caller) return response.writeHead(404).end('No such Session.');
    return session.transport.handleRequest(request, response);
  }

  const server = createServer((request, response) => void handle(request, response).catch(() => response.destroy()));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = server.address();
  return {
    url: `http://127.0.0.1:${typeof address === 'object' ? address?.port : port}/mcp`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

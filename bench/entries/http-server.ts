// One server in a process of its own. It sends its address, then answers each message with its heap and Sessions.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { harborview } from '../../src/engines/harborview/index.ts';
import { serveHttp } from '../../src/mcp/node/http.ts';
import { listen } from '../../src/mcp/node/listen.ts';
import { createEchoServer } from '../baselines/echo.ts';

async function serveEcho(): Promise<{ url: string; openSessions: number }> {
  const sessions = new Map<unknown, StreamableHTTPServerTransport>();
  const server = createServer(async (request, response) => {
    let transport = sessions.get(request.headers['mcp-session-id']);
    if (!transport) {
      const id = crypto.randomUUID();
      transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => id, enableJsonResponse: true });
      sessions.set(id, transport);
      await createEchoServer().connect(transport);
    }
    await transport.handleRequest(request, response, await json(request));
  });
  return { url: (await listen(server, '127.0.0.1', 0)).url, openSessions: 0 };
}

const [name, idleMs] = process.argv.slice(2);
const server = name === 'echo' ? await serveEcho() : await serveHttp(harborview, { port: 0, idleMs: Number(idleMs) });
process.send?.(server.url);
process.on('disconnect', () => process.exit());
process.on('message', () => {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  process.send?.({ heap: heapUsed + arrayBuffers, sessions: server.openSessions });
});

import { createServer, type ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import type { TextPort } from '../../mcp/index.ts';
import { DEFAULT_HOST, listen, MCP_PATH, type Listening } from '../../mcp/node/listen.ts';
import { CARRIER_CODES } from '../../mcp/revisions.ts';
import { parseMessage } from '../../conformance/rules/log.ts';

const JSON_HEADERS = { 'content-type': 'application/json', 'mcp-session-id': 'scripted' };
const NOT_JSON = { code: CARRIER_CODES.parse, message: 'The body must be one JSON-RPC message.' };

/**
 * Puts the server at the other end of a port on loopback, as Streamable HTTP. It is lenient about headers, since
 * Pilotage's rules are under test and not MCP's. Answers are plain JSON, and all else goes on the stream of a GET.
 */
export async function listenFor(port: TextPort): Promise<Listening> {
  const waiting: ServerResponse[] = [];
  const unsent: string[] = [];
  let stream: ServerResponse | undefined;
  const flush = (): void => {
    if (stream) for (const text of unsent.splice(0)) stream.write(`event: message\ndata: ${text}\n\n`);
  };

  port.listen((text) => {
    const message = parseMessage(text);
    if (typeof message === 'string' || 'method' in message) {
      unsent.push(text);
      return flush();
    }
    // The server answers every request, and in order.
    waiting
      .shift()
      ?.writeHead(200, { ...JSON_HEADERS, 'content-length': Buffer.byteLength(text) })
      .end(text);
  });

  function take(text: string, response: ServerResponse): void {
    const message = parseMessage(text);
    if (typeof message === 'string')
      return void response
        .writeHead(400, JSON_HEADERS)
        .end(JSON.stringify({ jsonrpc: '2.0', id: null, error: NOT_JSON }));
    if ('method' in message && 'id' in message) waiting.push(response);
    else response.writeHead(202, { 'content-length': 0 }).end();
    port.send(text);
  }

  const server = createServer((request, response) => {
    if (request.method === 'POST') {
      readText(request).then(
        (text) => take(text, response),
        () => response.destroy(),
      );
    } else if (request.method === 'GET' && request.url === MCP_PATH) {
      stream = response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' });
      stream.flushHeaders();
      flush();
    } else response.writeHead(request.method === 'DELETE' ? 200 : 404).end();
  });
  const { url, close } = await listen(server, DEFAULT_HOST, 0);
  return { url: url + MCP_PATH, close };
}

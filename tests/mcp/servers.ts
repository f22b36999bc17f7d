import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { harborview } from '../../src/engines/harborview/index.ts';
import { mount } from '../../src/mcp/index.ts';
import { listen } from '../../src/mcp/node/listen.ts';
import { failure } from '../../src/server/index.ts';
import { toyServer } from '../support/toy.ts';

export const LIGHT = { steps: [{ id: 'on', do: 'call', device: 'light.lobby', action: 'turn_on' }] };

/** Serves a listener until the test ends, and gives its address. */
export async function listening(listener) {
  const { url, close } = await listen(createServer(listener), '127.0.0.1', 0);
  onTestFinished(close);
  return url;
}

/** A server whose Runs last until they are told to stop. */
export function slowServer() {
  const [started, stopped] = [[], []];
  const { definition } = toyServer({
    async run(ops, { signal }) {
      started.push(ops);
      if (!signal.aborted) await once(signal, 'abort');
      stopped.push(ops);
      return { outcome: failure('partial', 'Stopped.') };
    },
  });
  return { definition, started, stopped };
}

/** Harborview mounted on SDK 2 beside a tool `echo`, at an endpoint that refuses `initialize`. */
export function statelessOnly(options = {}) {
  const definition = { ...harborview };
  const factory = () => {
    const server = new McpServer({ name: 'theirs', version: '1' });
    const inputSchema = z.object({ region: z.string().meta({ 'x-mcp-header': 'Region' }) });
    server.registerTool('echo', { inputSchema }, ({ region }) => ({ content: [{ type: 'text', text: region }] }));
    mount(server, definition, options);
    return server;
  };
  const handler = createMcpHandler(factory, { legacy: 'reject' });
  return listening(async (request, response) => {
    const { method, headers } = request;
    const reply = await handler.fetch(
      new Request('http://localhost/', { method, headers, body: (await text(request)) || undefined }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
}

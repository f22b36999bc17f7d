import { text } from 'node:stream/consumers';
import { logbook } from '../../../src/engines/logbook/index.ts';
import { corsHeaders } from '../../../src/mcp/cors.ts';
import { serveHttp } from '../../../src/mcp/node/index.ts';
import { listen } from '../../../src/mcp/node/listen.ts';
import { goBetween } from '../../support/go-between.ts';
import { toyServer } from '../../support/toy.ts';

/**
 * Starts a server of both eras and two Languages, the toy and Logbook's, behind a go-between that answers in event
 * streams. `on[tool or method]` may edit an answer, or write another and give true. `calls` lists what was asked.
 */
export async function startMeddler(origin) {
  const { language, state } = toyServer({ declaration: { retention: 'none', promotes: false, ...NO_SECOND_DOOR } });
  const definition = { name: 'meddler', version: '1', open: (...given) => [language, ...logbook.open(...given)] };
  const real = await serveHttp(definition, { port: 0, stateless: true });
  const meddler = { on: {}, calls: [], cors: corsHeaders(origin), state };

  const server = goBetween(async (request, response) => {
    const { method, headers } = request;
    for (const [name, value] of Object.entries(meddler.cors)) response.setHeader(name, value);
    const body = await text(request);
    const message = JSON.parse(body || '{}');
    const called = message.params?.name ?? message.method ?? `${method} ${request.url}`;
    if (method === 'OPTIONS') return response.writeHead(204).end();
    meddler.calls.push(called);
    const passed = Object.entries(headers).filter(([name]) => /^(mcp-|content-type|accept$)/.test(name));
    const reply = await fetch(real.url, { method, headers: passed, body: body || undefined });
    const answer = await reply.json().catch(() => undefined);
    if (reply.headers.has('mcp-session-id')) response.setHeader('mcp-session-id', reply.headers.get('mcp-session-id'));
    const content = answer?.result?.structuredContent;
    if ((await meddler.on[called]?.({ answer, content, request, response })) === true) return;
    response.writeHead(reply.status, { 'content-type': 'text/event-stream' });
    response.end(answer && `: hello\n\ndata: ${JSON.stringify(answer)}\n\n`);
  });
  const { url, close } = await listen(server, '127.0.0.1', 0);
  return Object.assign(meddler, { url: `${url}/mcp`, stop: () => Promise.all([close(), real.close()]) });
}

const NO_SECOND_DOOR = {
  loop: { validate: 'check', execute: 'run' },
  capabilities: { guides: true, catalog: true, validate: true, execute: { idempotency: true } },
};

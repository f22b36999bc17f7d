// The gate's two ways in for an agent's host, and the endpoints of its page.
import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { Readable, Writable } from 'node:stream';
import { parseMessage, REPLY_LIMITS } from '../mcp/client/carrier.ts';
import { readBody, refuse, UNKNOWN_SESSION, whenLeft, write, type HttpReply } from '../mcp/node/http-reply.ts';
import { readLines } from '../mcp/node/read-lines.ts';
import { CARRIER_CODES, isStateless, statelessRevision } from '../mcp/revisions.ts';
import { errorMessage } from '../mcp/server/messages.ts';
import { isObject, nestsDeeperThan, parseJson, type JsonObject } from '../protocol/json.ts';
import { valueAt } from '../protocol/pointer.ts';
import { formatBytes } from '../server/limits.ts';
import { Agent, type Send } from './agent.ts';
import { GATE_PATHS } from './calls.ts';
import type { Gate } from './gate.ts';
import type { Pages } from './pages.ts';

export const GATE_LIMITS = { messageBytes: 16 * 1024 * 1024, sessions: 100 } as const;

/** Makes JSON of a value, without the server's credentials. */
type WriteJson = (value: unknown) => string;

const EVENT_STREAM = { 'content-type': 'text/event-stream', 'cache-control': 'no-store' };
const HEADER_MISMATCH = -32020;
/** The HTTP status of each error that has its own in the stateless revision. */
const STATELESS_STATUS = new Map<unknown, number>([
  [CARRIER_CODES.noSuchMethod, 404],
  [-32021, 400],
  [-32022, 400],
]);

/** Reads one message, or gives the error that answers it. */
function readMessage(text: string): { message: JsonObject } | { fault: object } {
  const message = parseMessage(text);
  if (message && !nestsDeeperThan(message, REPLY_LIMITS.depth)) return { message };
  if (parseJson(text) === undefined) return { fault: errorMessage(CARRIER_CODES.parse, 'The message is not JSON.') };
  const advice = `Send one JSON-RPC message at a time, nested no more than ${REPLY_LIMITS.depth} levels deep.`;
  return { fault: errorMessage(CARRIER_CODES.invalidRequest, advice) };
}

/** Serves the agent's host on two streams, and resolves when the input has ended and all is answered. */
export async function serveAgentOnStdio(gate: Gate, input: Readable, output: Writable, json: WriteJson): Promise<void> {
  const agent = new Agent(gate.answer);
  const send = (message: object | undefined): void => void (message && output.write(`${json(message)}\n`));
  const tooLong = `The message is larger than the limit of ${formatBytes(GATE_LIMITS.messageBytes)}. Send a smaller message.`;
  const open = new Set<Promise<unknown>>();
  agent.send = send;
  readLines(input, GATE_LIMITS.messageBytes, (line) => {
    const read =
      line === undefined ? { fault: errorMessage(CARRIER_CODES.invalidRequest, tooLong) } : readMessage(line);
    if ('fault' in read) return send(read.fault);
    if (read.message.method === 'subscriptions/listen') return void agent.receive(read.message, send).then(send);
    gate.hear(read.message);
    const answered = agent.receive(read.message, send).then(send);
    open.add(answered);
    void answered.then(() => open.delete(answered));
  });
  await new Promise((resolve) => input.on('end', resolve).on('close', resolve));
  // A host that has gone cannot be waiting for an approval.
  gate.approvals.close();
  await Promise.race([Promise.all(open), new Promise((resolve) => setTimeout(resolve, 2000).unref())]);
  agent.close();
}

/** Makes the listener of the endpoint `/mcp`, for Streamable HTTP in both eras. */
export function agentListener(gate: Gate, json: WriteJson): RequestListener {
  /** The most recently used last. */
  const sessions = new Map<unknown, Agent>();

  function end(id: unknown): void {
    const agent = sessions.get(id);
    agent?.close();
    if (agent) gate.link.passThrough.agents.delete(agent);
    sessions.delete(id);
  }

  function keep(id: unknown, agent: Agent): Agent {
    sessions.delete(id);
    sessions.set(id, agent);
    if (sessions.size > GATE_LIMITS.sessions) end(sessions.keys().next().value);
    return agent;
  }

  /** Gives a way to write events, which turns the response into a stream at the first of them. */
  const eventsTo =
    (response: ServerResponse): Send =>
    (message) => {
      if (!response.headersSent) response.writeHead(200, EVENT_STREAM);
      if (!response.writableEnded) response.write(`data: ${json(message)}\n\n`);
    };

  async function answer(
    agent: Agent,
    message: JsonObject,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<undefined> {
    const send = request.headers.accept?.includes('text/event-stream') ? eventsTo(response) : undefined;
    gate.hear(message);
    // No stream can be resumed here, so a host that has dropped its request has given up on it.
    const answered = await agent.receive(message, send, whenLeft(response));
    if (response.headersSent || !answered) {
      if (answered) send?.(answered);
      return void (response.headersSent ? response : response.writeHead(202)).end();
    }
    const status = (!agent.hasSession && STATELESS_STATUS.get(valueAt(answered, '/error/code'))) || 200;
    response.writeHead(status, { 'content-type': 'application/json' }).end(json(answered));
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<HttpReply | undefined> {
    const { method, headers } = request;
    const body = await readBody(request, GATE_LIMITS.messageBytes);
    if (typeof body !== 'string') return body;
    const read = method === 'POST' ? readMessage(body) : { message: {} };
    if ('fault' in read) return { status: 400, body: read.fault };
    const { message } = read;
    const id = typeof message.id === 'string' || typeof message.id === 'number' ? message.id : undefined;

    if (method === 'POST' && isStateless(message, headers['mcp-protocol-version'])) {
      if (headers['mcp-protocol-version'] === statelessRevision(message) && headers['mcp-method'] === message.method) {
        return answer(new Agent(gate.answer), message, request, response);
      }
      return {
        status: 400,
        body: errorMessage(
          HEADER_MISMATCH,
          'The MCP-Protocol-Version and Mcp-Method headers must match the protocol version and the method in the message.',
          id,
        ),
      };
    }
    if (message.method === 'initialize') {
      const sessionId = crypto.randomUUID();
      response.setHeader('mcp-session-id', sessionId);
      return answer(keep(sessionId, new Agent(gate.answer)), message, request, response);
    }
    const sessionId = headers['mcp-session-id'];
    const agent = sessions.get(sessionId);
    if (sessionId === undefined)
      return refuse(method === 'POST' ? 400 : 405, 'POST initialize first, then send its Mcp-Session-Id header.', id);
    if (!agent) return refuse(404, UNKNOWN_SESSION, id);
    keep(sessionId, agent);
    if (method === 'POST') return answer(agent, message, request, response);
    if (method === 'DELETE') end(sessionId);
    if (method !== 'GET') return { status: method === 'DELETE' ? 204 : 405 };
    const send = (agent.send = eventsTo(response));
    response.writeHead(200, EVENT_STREAM).flushHeaders();
    response.on('close', () => agent.send === send && (agent.send = undefined));
    return undefined;
  }

  return listenerOf(route);
}

/** Makes the listener of the page's endpoints, which serve only a holder of the key. */
export function pageListener(gate: Gate, pages: Pages, key: string): RequestListener {
  const expected = Buffer.from(`Bearer ${key}`);
  return listenerOf(async (request, response) => {
    const given = Buffer.from(request.headers.authorization ?? '');
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      return refuse(
        403,
        'This request needs the gate’s secret key. Open the whole address that the gate printed, which includes the key.',
      );
    }
    if (request.url === GATE_PATHS.events) return void pages.add(response.writeHead(200, EVENT_STREAM));
    const body = await readBody(request, 1024);
    if (typeof body !== 'string') return body;
    const answer = parseJson(body);
    if (request.method !== 'POST' || !isObject(answer)) return refuse(400, 'POST {"id": …, "approve": true or false}.');
    return gate.approvals.answer(answer.id, answer.approve === true)
      ? { status: 204 }
      : refuse(410, 'That question is no longer open.');
  });
}

function listenerOf(
  route: (request: IncomingMessage, response: ServerResponse) => Promise<HttpReply | undefined>,
): RequestListener {
  return (request, response) => {
    route(request, response).then(
      (reply) => reply && write(response, reply),
      () => response.destroy(),
    );
  };
}

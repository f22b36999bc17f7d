// MCP 2026-07-28, on SDK 2. That is large, so import this file only once stateless serving has been asked for.
import { createMcpHandler, Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/server/validators/cf-worker';
import { CallerState } from '../../server/caller-state.ts';
import type { ServerDefinition } from '../../server/language.ts';
import type { Session } from '../../server/operations.ts';
import type { SessionOptions } from '../../server/options.ts';
import { STATELESS_LIMITS } from '../../server/stateless.ts';
import { opening } from './beside.ts';
import { parseMessage } from '../client/carrier.ts';
import { interpose } from './interpose.ts';
import { answerMethod, SERVER_CAPABILITIES } from './methods.ts';
import { portTransport } from '../port-transport.ts';
import { portPair, type TextPort } from '../port.ts';
import { CANCELLED, statelessRevision } from '../revisions.ts';
import { servePort } from './server.ts';

/** Makes the SDK server of one request, or of one port. `state` gives what belongs to the caller. */
function sdkServer(definition: ServerDefinition, state: () => Session): Server {
  const { name, title, version } = definition;
  const server = new Server(
    { name, title, version },
    { capabilities: SERVER_CAPABILITIES, jsonSchemaValidator: new CfWorkerJsonSchemaValidator() },
  );
  server.fallbackRequestHandler = (request, { mcpReq }) => answerMethod(request, state, mcpReq.signal);
  // The SDK replaces any handler for server/discover with its own.
  interpose(server, () => ({
    answer: (incoming) => (incoming.request.method === 'server/discover' ? opening(incoming, state()) : undefined),
  }));
  return server;
}

/** Answers one stateless HTTP request, whose body has been read as `message`. Aborting the request cancels it. */
export async function answerStateless(
  definition: ServerDefinition,
  session: Session,
  request: Request,
  message: object,
): Promise<Response> {
  const handler = createMcpHandler(() => sdkServer(definition, () => session), { legacy: 'reject' });
  return handler.fetch(request, { parsedBody: message });
}

/** Serves both eras on a port, until it closes. A message that names no era belongs to that of the one before it. */
export async function serveBothEras(
  definition: ServerDefinition,
  port: TextPort,
  options: SessionOptions = {},
): Promise<void> {
  // A port has one caller, whose state and keys need not make room for another's when it falls idle.
  const held = new CallerState(definition, options, STATELESS_LIMITS.idleMs);
  const state = (): Session => held.serve(definition, options, STATELESS_LIMITS.idleMs);
  const [session, sessionEnd] = portPair();
  const [stateless, statelessEnd] = portPair();
  serveStdio(() => sdkServer(definition, state), {
    legacy: 'reject',
    transport: portTransport(statelessEnd, 'server'),
  });
  const sides = [session, stateless];
  for (const side of sides) side.listen((text) => port.send(text));

  let current = session;
  port.listen(
    (text) => {
      const message = parseMessage(text);
      if (statelessRevision(message) !== undefined) current = stateless;
      else if (message?.method === 'initialize') current = session;
      for (const side of message?.method === CANCELLED ? sides : [current]) side.send(text);
    },
    () => [...sides, held].forEach((it) => it.close()),
  );
  await servePort(definition, sessionEnd, options);
}

/** Serves both eras in this thread, and gives the client's end of the port. */
export function serveStatelessInMemory(definition: ServerDefinition, options?: SessionOptions): TextPort {
  const [clientEnd, serverEnd] = portPair();
  void serveBothEras(definition, serverEnd, options);
  return clientEnd;
}

import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { InitializeRequestParamsSchema } from '@modelcontextprotocol/sdk/types.js';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/cfworker';
import { isOneOf } from '../protocol/json.ts';
import type { ServerDefinition } from '../server/language.ts';
import { openSession, type SessionOptions } from '../server/session.ts';
import { answerBeside } from './beside.ts';
import { interpose, type Incoming, type ResponseBody } from './interpose.ts';
import { NOT_STATELESS } from './messages.ts';
import { SERVER_CAPABILITIES } from './methods.ts';
import { portTransport } from './port-transport.ts';
import { portPair, type TextPort } from './port.ts';
import { CARRIER_CODES, MCP_REVISIONS, paramsOf, statelessRevision } from './revisions.ts';

/** Opens one Session as an SDK server, ready to connect to any SDK transport. Handlers that you add are served too. */
export function createMcpServer(definition: ServerDefinition, options: SessionOptions = {}): Server {
  const { name, title, version } = definition;
  let session = openSession(definition, options);
  let isUsed = false;
  const server = new Server(
    { name, title, version },
    { capabilities: SERVER_CAPABILITIES, jsonSchemaValidator: new CfWorkerJsonSchemaValidator() },
  );
  interpose(server, () => {
    // A Session ends with its connection.
    if (isUsed) session = openSession(definition, options);
    isUsed = true;
    return {
      answer: (incoming) => refusal(incoming) ?? answerBeside(forSdk(incoming), () => session, options.onError),
      close: () => session.close(),
    };
  });
  return server;
}

/** Refuses what the SDK would serve under the wrong rules, or answer with -32603. */
function refusal({ request }: Incoming): Promise<ResponseBody> | undefined {
  const refuse = (code: number, message: string): Promise<ResponseBody> =>
    Promise.resolve({ error: { code, message } });
  if (request.method !== 'initialize') {
    return statelessRevision(request) === undefined ? undefined : refuse(CARRIER_CODES.noSuchMethod, NOT_STATELESS);
  }
  if (InitializeRequestParamsSchema.safeParse(request.params).success) return undefined;
  const needs = 'initialize needs protocolVersion, capabilities, and clientInfo with a name and a version.';
  return refuse(CARRIER_CODES.invalidParams, needs);
}

/** Keeps the SDK from agreeing to a revision older than Part III, and from failing on `task`, which is to be ignored. */
function forSdk(incoming: Incoming): Incoming {
  const next: Incoming['next'] = (request = incoming.request) => {
    const { task, ...params } = paramsOf(request);
    const isUnserved = request.method === 'initialize' && !isOneOf(MCP_REVISIONS, params.protocolVersion);
    return incoming.next({
      ...request,
      params: { ...params, ...(isUnserved && { protocolVersion: MCP_REVISIONS[0] }) },
    });
  };
  return { ...incoming, next };
}

/** Serves one Session on a port, until the port closes. */
export function servePort(definition: ServerDefinition, port: TextPort, options?: SessionOptions): Promise<void> {
  return createMcpServer(definition, options).connect(portTransport(port, 'server'));
}

/** Serves one Session in this thread, and gives the client's end of its port. */
export function serveInMemory(definition: ServerDefinition, options?: SessionOptions): TextPort {
  const [clientEnd, serverEnd] = portPair();
  void servePort(definition, serverEnd, options);
  return clientEnd;
}

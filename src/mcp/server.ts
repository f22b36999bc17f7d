import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/cfworker';
import { quote } from '../protocol/suggest.ts';
import type { ServerDefinition } from '../server/language.ts';
import { ANONYMOUS, openSession, type SessionOptions } from '../server/session.ts';
import { carrierFault } from './messages.ts';
import { CARRIER_CODES } from './revisions.ts';
import { SERVER_CAPABILITIES, sessionMethods } from './methods.ts';
import { portTransport } from './port-transport.ts';
import { portPair, type TextPort } from './port.ts';

/** Opens one Session as an SDK server, ready to connect to any SDK transport. */
export function createMcpServer(definition: ServerDefinition, options: SessionOptions = {}): Server {
  const methods = sessionMethods(definition, openSession(definition, options), options.caller ?? ANONYMOUS);
  const server = new Server(
    { name: definition.name, version: definition.version },
    { capabilities: SERVER_CAPABILITIES, jsonSchemaValidator: new CfWorkerJsonSchemaValidator() },
  );
  // The SDK's typed handlers answer a bad envelope with -32603, not -32602, and its initialize carries no _meta.
  server.removeRequestHandler('initialize');
  server.fallbackRequestHandler = async ({ method, params = {} }) => {
    const handler = methods.get(method);
    if (!handler) throw carrierFault(CARRIER_CODES.noSuchMethod, `No method ${quote(method)}.`);
    return handler(params);
  };
  return server;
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

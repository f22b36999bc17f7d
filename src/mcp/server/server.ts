import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { InitializeRequestParamsSchema, type RequestId } from '@modelcontextprotocol/sdk/types.js';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/cfworker';
import type { JsonObject } from '../../protocol/json.ts';
import { CallerState } from '../../server/caller-state.ts';
import { checkDefinition } from '../../server/misspellings.ts';
import type { Caller, ServerDefinition } from '../../server/language.ts';
import { checkServerOptions, SESSION_OPTIONS, type SessionOptions } from '../../server/options.ts';
import { portTransport } from '../port-transport.ts';
import { portPair, type TextPort } from '../port.ts';
import { CARRIER_CODES, MCP_REVISIONS, paramsOf, statelessRevision } from '../revisions.ts';
import { CarrierFault, NOT_STATELESS } from './messages.ts';
import { announce, answerMethod, SERVER_CAPABILITIES } from './methods.ts';

/** The SDK's server, named after a definition. Its validator needs no `eval`. */
export class NamedServer extends Server {
  constructor({ name, title, version }: ServerDefinition) {
    super(
      { name, title, version },
      { capabilities: SERVER_CAPABILITIES, jsonSchemaValidator: new CfWorkerJsonSchemaValidator() },
    );
  }

  protected override assertTaskHandlerCapability(): void {
    // MCP has a server that declares no tasks ignore `task`. The SDK would refuse the request.
  }
}

/** Opens one Session as an SDK server, with options that have been checked. `callerOf` names a request's caller. */
export function sessionServer(
  definition: ServerDefinition,
  options: SessionOptions,
  callerOf: (id: RequestId) => Caller | undefined = () => options.caller,
): Server {
  checkDefinition(definition);
  const state = new CallerState(definition, options);
  // A faulty definition fails here, not at the first request.
  state.serve(definition, options);
  const server = new NamedServer(definition);
  server.onclose = () => state.close();
  // The SDK's typed handlers answer a bad envelope with -32603, where III 7.1 wants -32602. Its own `initialize` cannot
  // carry the manifest, and agrees to revisions older than Part III.
  server.removeRequestHandler('initialize');
  server.fallbackRequestHandler = async (request, { requestId, signal }) => {
    const session = () => state.serve(definition, { ...options, caller: callerOf(requestId) });
    if (request.method === 'initialize') return announce(handshake(definition, paramsOf(request)), session());
    if (statelessRevision(request) !== undefined) throw new CarrierFault(CARRIER_CODES.noSuchMethod, NOT_STATELESS);
    return answerMethod(request, session, signal, options.onError);
  };
  return server;
}

function handshake({ name, title, version }: ServerDefinition, params: JsonObject): JsonObject {
  if (!InitializeRequestParamsSchema.safeParse(params).success) {
    const needs = 'initialize needs protocolVersion, capabilities, and clientInfo with a name and a version.';
    throw new CarrierFault(CARRIER_CODES.invalidParams, needs);
  }
  const protocolVersion = MCP_REVISIONS.find((revision) => revision === params.protocolVersion) ?? MCP_REVISIONS[0];
  return { protocolVersion, capabilities: {}, serverInfo: { name, title, version } };
}

/** Serves one Session on a port, until the port closes. */
export function servePort(definition: ServerDefinition, port: TextPort, options: SessionOptions = {}): Promise<void> {
  const checked = checkServerOptions('servePort', options, SESSION_OPTIONS);
  return sessionServer(definition, checked).connect(portTransport(port, 'server'));
}

/** Serves one Session in this thread, and gives the client's end of its port. */
export function serveInMemory(definition: ServerDefinition, options: SessionOptions = {}): TextPort {
  const [clientEnd, serverEnd] = portPair();
  void servePort(definition, serverEnd, checkServerOptions('serveInMemory', options, SESSION_OPTIONS));
  return clientEnd;
}

import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { InitializeRequestParamsSchema } from '@modelcontextprotocol/sdk/types.js';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/cfworker';
import { isOneOf } from '../../protocol/json.ts';
import { CallerState } from '../../server/caller-state.ts';
import { ANONYMOUS } from '../../server/caller.ts';
import type { Caller, ServerDefinition } from '../../server/language.ts';
import { checkDefinition } from '../../server/misspellings.ts';
import type { Session } from '../../server/operations.ts';
import { checkServerOptions, SESSION_OPTIONS, type SessionOptions } from '../../server/options.ts';
import { answerBeside } from './beside.ts';
import { hasNoSession, needsIdentity, senderOf, statelessSession, unidentified } from './callers.ts';
import { interpose, type Incoming, type ResponseBody } from './interpose.ts';
import { NOT_STATELESS } from './messages.ts';
import { SERVER_CAPABILITIES } from './methods.ts';
import { portTransport } from '../port-transport.ts';
import { portPair, type TextPort } from '../port.ts';
import { CARRIER_CODES, MCP_REVISIONS, paramsOf, statelessRevision } from '../revisions.ts';

const ADD_CALLER =
  'The request has credentials, so give createMcpServer the option "caller", or use mount with "identify".';

/** Opens one Session as an SDK server, ready to connect to any SDK transport. Handlers that you add are served too. */
export function createMcpServer(definition: ServerDefinition, options: SessionOptions = {}): Server {
  return sessionServer(definition, checkServerOptions('createMcpServer', options, SESSION_OPTIONS));
}

/** Does the same with options that have been checked. `callerNow` is asked as each request is handed over. */
export function sessionServer(
  definition: ServerDefinition,
  options: SessionOptions,
  callerNow = (): Caller | undefined => options.caller,
): Server {
  checkDefinition(definition);
  const { name, title, version } = definition;
  const asCaller = (): SessionOptions => ({ ...options, caller: callerNow() });
  let state = new CallerState(definition, asCaller());
  // A faulty definition fails here, not at the first request.
  state.serve(definition, asCaller());
  let isUsed = false;
  const server = new Server(
    { name, title, version },
    { capabilities: SERVER_CAPABILITIES, jsonSchemaValidator: new CfWorkerJsonSchemaValidator() },
  );
  interpose(server, (transport) => {
    // A Session ends with its connection.
    if (isUsed) state = new CallerState(definition, asCaller());
    isUsed = true;

    function sessionFor(incoming: Incoming): Session {
      const isStateless = hasNoSession(incoming, transport);
      const caller = callerNow();
      if (!caller && needsIdentity(senderOf(incoming), isStateless || options.store !== undefined)) {
        return unidentified(definition, options, isStateless, ADD_CALLER);
      }
      return isStateless
        ? statelessSession(definition, caller ?? ANONYMOUS, options)
        : state.serve(definition, asCaller());
    }

    return {
      answer: (incoming) =>
        refusal(incoming) ?? answerBeside(forSdk(incoming), () => sessionFor(incoming), options.onError),
      close: () => state.close(),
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

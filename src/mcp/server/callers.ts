import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { MessageExtraInfo } from '@modelcontextprotocol/sdk/types.js';
import { isObject } from '../../protocol/json.ts';
import { requestError } from '../../protocol/results.ts';
import { ANONYMOUS } from '../../server/caller.ts';
import type { Caller, ServerDefinition } from '../../server/language.ts';
import type { Session } from '../../server/operations.ts';
import type { StatelessOptions } from '../../server/options.ts';
import { Callers, refusing } from '../../server/stateless.ts';
import type { Incoming } from './interpose.ts';
import { statelessRevision } from '../revisions.ts';

/** What is known of a request's sender. Over stdio, nothing is. */
export interface Sender {
  /** What the SDK's authentication has verified. */
  readonly authInfo: MessageExtraInfo['authInfo'];
  readonly headers: Headers;
}

/**
 * Callers outlive the SDK servers that are made for their requests, and the definitions and options too. So they are
 * found by the name of the server, as they are in a store.
 */
const callersByServer = new Map<string, Callers>();

/** Gives the operations for a request that belongs to no Session. */
export function statelessSession(definition: ServerDefinition, caller: Caller, options: StatelessOptions): Session {
  const { name } = definition;
  const callers = callersByServer.get(name) ?? new Callers(() => callersByServer.delete(name));
  const session = callers.serve(definition, caller, options);
  if (session) callersByServer.set(name, callers);
  // However many callers there are, the server's own tools go on working.
  return session ?? refusing(definition, { ...options, caller }, true);
}

/**
 * Tells whether serving a request as anonymous could merge users. `authInfo` does not say who the user is, since its
 * `clientId` names an application. A credential that something else checks matters where state outlasts a connection.
 */
export function needsIdentity({ authInfo, headers }: Sender, outlastsConnection: boolean): boolean {
  return authInfo !== undefined || (outlastsConnection && hasCredentials(headers.keys()));
}

/** Tells by the names of its headers whether a request says who sends it, as clients and proxies commonly do. */
export function hasCredentials(names: Iterable<string>): boolean {
  return [...names].some((name) => /auth|cookie|api-?key|token|jwt|(user|user-?id|email)$/.test(name));
}

/** Gives operations that refuse a sender whom the server cannot name, and tells the server's owner why. */
export function unidentified(
  definition: ServerDefinition,
  options: StatelessOptions,
  isStateless: boolean,
  repair: string,
): Session {
  const message = `This server cannot tell who is calling, so nothing ran. ${repair}`;
  (options.onError ?? console.error)(new Error(message));
  return refusing(definition, { ...options, caller: ANONYMOUS }, isStateless, requestError('internal', message));
}

/** SDK 1 tells of an HTTP request in `requestInfo`, and SDK 2 in `request`. */
function headersOf({ extra }: Incoming): Headers | undefined {
  if (isObject(extra) && extra.request instanceof Request) return extra.request.headers;
  const given = extra?.requestInfo?.headers;
  return (
    given && new Headers(Object.entries(given).map(([name, value = '']): [string, string] => [name, String(value)]))
  );
}

export function senderOf(incoming: Incoming): Sender {
  return { authInfo: incoming.extra?.authInfo, headers: headersOf(incoming) ?? new Headers() };
}

export function hasNoSession(incoming: Incoming, { sessionId }: Transport): boolean {
  return (
    statelessRevision(incoming.request) !== undefined || (sessionId === undefined && headersOf(incoming) !== undefined)
  );
}

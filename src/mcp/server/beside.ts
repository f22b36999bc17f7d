import { isArray, isObject, type JsonObject } from '../../protocol/json.ts';
import { quote } from '../../protocol/suggest.ts';
import type { Awaitable } from '../../server/language.ts';
import type { Session } from '../../server/operations.ts';
import type { Incoming, ResponseBody } from './interpose.ts';
import { CarrierFault } from './messages.ts';
import { announce, METHODS, noSuchTool, RESOURCE_NOT_FOUND, toolNames } from './methods.ts';
import { CARRIER_CODES, paramsOf, stamped, statelessRevision } from '../revisions.ts';

const OPENINGS = ['initialize', 'server/discover'];

/**
 * Answers a request for Pilotage and an SDK server together: lists are joined, and a call goes to whoever has the
 * tool. It gives nothing for a request that is none of Pilotage's business.
 */
export function answerBeside(
  incoming: Incoming,
  sessionFor: () => Awaitable<Session | undefined>,
  onError: (error: unknown) => void = console.error,
): Promise<ResponseBody> | undefined {
  const { method } = incoming.request;
  if (!METHODS.has(method) && !OPENINGS.includes(method)) return undefined;
  const isStateless = statelessRevision(incoming.request) !== undefined;

  async function answer(): Promise<ResponseBody> {
    const session = await sessionFor();
    if (!session) return incoming.next();
    if (OPENINGS.includes(method)) return opening(incoming, session);
    const body = await (method.endsWith('/list') ? joinedList : callOrRead)(incoming, session);
    return isStateless && 'result' in body ? { result: stamped(method, body.result) } : body;
  }

  return answer().catch((error: unknown) => {
    if (error instanceof CarrierFault) {
      const code = isStateless && error.code === RESOURCE_NOT_FOUND ? CARRIER_CODES.invalidParams : error.code;
      return { error: { code, message: error.message, data: error.data } };
    }
    onError(error);
    return { error: { code: CARRIER_CODES.internal, message: 'The server failed.' } };
  });
}

/** Lets the SDK server open, so that it knows its client, and adds Pilotage to what it says. */
export async function opening(incoming: Incoming, session: Session): Promise<ResponseBody> {
  const body = await incoming.next();
  return 'result' in body ? { result: announce(body.result, session) } : body;
}

async function pilotageResult({ request, signal }: Incoming, session: Session): Promise<JsonObject> {
  return (await METHODS.get(request.method)?.(session, paramsOf(request), signal)) ?? {};
}

const isUnserved = (body: ResponseBody): boolean => 'error' in body && body.error.code === CARRIER_CODES.noSuchMethod;

const namesIn = (items: unknown): string[] =>
  (isArray(items) ? items : []).flatMap((item) => (isObject(item) && typeof item.name === 'string' ? item.name : []));

/** Asks the SDK server for the start of a list, in the era of the request. */
function firstPage({ request, next }: Incoming, method: string): Promise<ResponseBody> {
  const { _meta } = paramsOf(request);
  return next({ ...request, method, params: isObject(_meta) ? { _meta } : {} });
}

/** Pilotage's items go on the first page. Later pages are the SDK server's alone. */
async function joinedList(incoming: Incoming, session: Session): Promise<ResponseBody> {
  const theirs = await incoming.next();
  if (isUnserved(theirs)) return { result: await pilotageResult(incoming, session) };
  if ('error' in theirs) return theirs;
  const twin = toolNames(session).find((name) => namesIn(theirs.result.tools).includes(name));
  if (twin) {
    const message = `The server and its mounted Language both have a tool ${quote(twin)}. Rename one of the two tools.`;
    throw new CarrierFault(CARRIER_CODES.internal, message);
  }
  if (typeof paramsOf(incoming.request).cursor === 'string') {
    // An McpServer ignores a cursor. If its list has one page, so has the joined one, and Pilotage refuses it.
    const first = await firstPage(incoming, incoming.request.method);
    return 'result' in first && first.result.nextCursor === undefined
      ? { result: await pilotageResult(incoming, session) }
      : theirs;
  }
  const joined = Object.entries(await pilotageResult(incoming, session)).map(([member, ours]) => [
    member,
    [ours, theirs.result[member] ?? []].flat(),
  ]);
  return { result: { ...theirs.result, ...Object.fromEntries(joined) } };
}

async function callOrRead(incoming: Incoming, session: Session): Promise<ResponseBody> {
  const { method } = incoming.request;
  const { name, uri } = paramsOf(incoming.request);
  const ours = toolNames(session);
  const isOurs =
    method === 'tools/call' ? typeof name !== 'string' || ours.includes(name) : /^pilotage:/.test(`${uri}`);
  const theirs = isOurs ? undefined : await incoming.next();
  if (!theirs || isUnserved(theirs)) return { result: await pilotageResult(incoming, session) };
  if (!('result' in theirs) || theirs.result.isError !== true) return theirs;

  // SDK 1's McpServer reports an unknown tool as a result, where MCP and III 7.1 want a JSON-RPC error.
  const listed = await firstPage(incoming, 'tools/list');
  if ('error' in listed || listed.result.nextCursor !== undefined) return theirs;
  const names = namesIn(listed.result.tools);
  if (names.includes(`${name}`)) return theirs;
  throw noSuchTool(name, [...ours, ...names]);
}

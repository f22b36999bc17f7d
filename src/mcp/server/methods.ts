import { DECLARED_EXTENSIONS, EXTENSION_KEY, WELCOME } from '../../protocol/constants.ts';
import { isObject, type JsonObject } from '../../protocol/json.ts';
import { isRequestError } from '../../protocol/results.ts';
import { quote, quoteAll } from '../../protocol/suggest.ts';
import { MANIFEST_URI } from '../../server/discover.ts';
import type { Awaitable } from '../../server/language.ts';
import { pause } from '../../server/pause.ts';
import type { Session } from '../../server/operations.ts';
import { accessTools } from './access-tools.ts';
import { readArguments } from './arguments.ts';
import { languageTools } from './language-tools.ts';
import { CarrierFault } from './messages.ts';
import { listResources } from './resources.ts';
import { CARRIER_CODES, paramsOf } from '../revisions.ts';
import { listing, type Tool } from './tool.ts';

/** server-declares-extension */
export const SERVER_CAPABILITIES = {
  tools: {},
  resources: {},
  extensions: DECLARED_EXTENSIONS,
};

const JSON_TYPE = 'application/json';
export const RESOURCE_NOT_FOUND = -32002;

type Method = (session: Session, params: JsonObject, signal: AbortSignal) => Awaitable<JsonObject>;

const TOOLS = new WeakMap<Session, Tool[]>();

/** Gives the tools of a Session. */
export function toolsOf(session: Session): Tool[] {
  const known = TOOLS.get(session);
  if (known) return known;
  const tools = [...accessTools(session), ...session.languages.flatMap((it) => languageTools(session, it))];
  TOOLS.set(session, tools);
  return tools;
}

export function toolNames(session: Session): string[] {
  return toolsOf(session).map(({ name }) => name);
}

/** Makes the method of a list that has one page, so that no cursor can be right. */
function list(member: string, items: (session: Session, signal: AbortSignal) => Awaitable<object[]>): Method {
  return async (session, { cursor }, signal) => {
    if (cursor === undefined || cursor === null) return { [member]: await items(session, signal) };
    throw new CarrierFault(CARRIER_CODES.invalidParams, 'This server did not issue that cursor. Leave out cursor.');
  };
}

/** What Pilotage answers in either era, by MCP method. A method throws a `CarrierFault` to give a JSON-RPC error. */
export const METHODS = new Map<string, Method>([
  ['tools/list', list('tools', (session, signal) => Promise.all(toolsOf(session).map((it) => listing(it, signal))))],
  ['tools/call', callTool],
  [
    'resources/list',
    list('resources', (session) => listResources(session).map(({ uri, name }) => ({ uri, name, mimeType: JSON_TYPE }))),
  ],
  ['resources/templates/list', list('resourceTemplates', () => [])],
  ['resources/read', readResource],
]);

/** Answers a request for a server that has Pilotage's methods alone. Both SDKs make a JSON-RPC error of what it throws. */
export async function answerMethod(
  request: { readonly method: string },
  session: () => Session,
  signal: AbortSignal,
  onError: (error: unknown) => void = console.error,
): Promise<JsonObject> {
  const serve = METHODS.get(request.method);
  if (!serve) throw new CarrierFault(CARRIER_CODES.noSuchMethod, `No method ${quote(request.method)}.`);
  try {
    return await serve(session(), paramsOf(request), signal);
  } catch (error) {
    if (error instanceof CarrierFault) throw error;
    onError(error);
    throw new CarrierFault(CARRIER_CODES.internal, 'The server failed.');
  }
}

/** Adds Pilotage to the result of `initialize` or `server/discover`: its declaration, welcome text and manifest. */
export function announce(result: JsonObject, session: Session): JsonObject {
  const member = (from: JsonObject, name: string): JsonObject => (isObject(from[name]) ? from[name] : {});
  const capabilities = member(result, 'capabilities');
  const extensions = { ...member(capabilities, 'extensions'), ...SERVER_CAPABILITIES.extensions };
  return {
    ...result,
    capabilities: { ...SERVER_CAPABILITIES, ...capabilities, extensions },
    instructions: [result.instructions, session.instructions ?? WELCOME].filter(Boolean).join('\n\n'),
    _meta: {
      ...member(result, '_meta'),
      [EXTENSION_KEY]: { manifest: session.discover(), manifest_uri: MANIFEST_URI },
    },
  };
}

/** Makes the error for a call of a tool that is not among these. */
export function noSuchTool(name: unknown, names: readonly string[]): CarrierFault {
  const cause = typeof name === 'string' ? `No tool ${quote(name)}.` : 'tools/call needs the name of a tool.';
  return new CarrierFault(CARRIER_CODES.invalidParams, `${cause} The tools are ${quoteAll(names)}.`);
}

/** Puts an answer in the envelope of III 6. Only a request error sets `isError` (findings-are-not-errors). */
async function callTool(session: Session, params: JsonObject, signal: AbortSignal): Promise<JsonObject> {
  const { name, arguments: given = {} } = params;
  const tool = toolsOf(session).find((candidate) => candidate.name === name);
  if (!tool) throw noSuchTool(name, toolNames(session));
  const read = readArguments(tool, given);
  const answer = 'args' in read ? await tool.call(read.args, signal) : read;
  // An answer may have megabytes, and is written twice: here, and by the transport.
  await pause();
  const text = JSON.stringify(answer);
  await pause();
  return { content: [{ type: 'text', text }], structuredContent: answer, isError: isRequestError(answer) };
}

async function readResource(session: Session, { uri }: JsonObject, signal: AbortSignal): Promise<JsonObject> {
  if (typeof uri !== 'string') throw new CarrierFault(CARRIER_CODES.invalidParams, 'resources/read needs a uri.');
  const resource = listResources(session).find((candidate) => candidate.uri === uri);
  if (!resource) {
    throw new CarrierFault(RESOURCE_NOT_FOUND, 'No resource has that uri. Call resources/list to see the resources.', {
      uri,
    });
  }
  return { contents: [{ uri, mimeType: JSON_TYPE, text: JSON.stringify(await resource.read(signal)) }] };
}

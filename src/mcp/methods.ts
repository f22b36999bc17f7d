import { InitializeRequestParamsSchema } from '@modelcontextprotocol/sdk/types.js';
import { EXTENSION_KEY, MANIFEST_TOOL, PILOTAGE_VERSION } from '../protocol/constants.ts';
import { isObject, isOneOf, type JsonObject } from '../protocol/json.ts';
import { isRequestError } from '../protocol/results.ts';
import { quote, quoteAll } from '../protocol/suggest.ts';
import { MANIFEST_URI } from '../server/discover.ts';
import type { Awaitable, Caller, ServerDefinition } from '../server/language.ts';
import type { Session } from '../server/session.ts';
import { accessTools } from './access-tools.ts';
import { languageTools } from './language-tools.ts';
import { carrierFault } from './messages.ts';
import { CARRIER_CODES, MCP_REVISIONS } from './revisions.ts';
import { listResources } from './resources.ts';
import { listing, structuralFault, type Tool } from './tool.ts';

/** server-declares-extension */
export const SERVER_CAPABILITIES = {
  tools: {},
  resources: {},
  extensions: { [EXTENSION_KEY]: { version: PILOTAGE_VERSION } },
};

const DEFAULT_INSTRUCTIONS = `This server speaks Pilotage. Call ${MANIFEST_TOOL} first, then read the core guide, validate your program, and execute it.`;
const JSON_TYPE = 'application/json';
const RESOURCE_NOT_FOUND = -32002;

export type Method = (params: JsonObject) => Awaitable<JsonObject>;

/** Makes the handlers of one Session, by MCP method. */
export function sessionMethods(definition: ServerDefinition, session: Session, caller: Caller): Map<string, Method> {
  const tools = [...accessTools(session), ...session.languages.flatMap((it) => languageTools(session, it, caller))];
  const methods: Record<string, Method> = {
    initialize: (params) => initialize(definition, session, params),
    'tools/list': () => ({ tools: tools.map(listing) }),
    'tools/call': (params) => callTool(tools, params),
    'resources/list': () => ({
      resources: listResources(session, caller).map(({ uri, name }) => ({ uri, name, mimeType: JSON_TYPE })),
    }),
    'resources/templates/list': () => ({ resourceTemplates: [] }),
    'resources/read': async ({ uri }) => {
      if (typeof uri !== 'string') throw carrierFault(CARRIER_CODES.invalidParams, 'resources/read needs a uri.');
      const resource = listResources(session, caller).find((candidate) => candidate.uri === uri);
      if (!resource) throw carrierFault(RESOURCE_NOT_FOUND, 'No resource has that uri. resources/list shows them.');
      return { contents: [{ uri, mimeType: JSON_TYPE, text: JSON.stringify(await resource.read()) }] };
    },
  };
  return new Map(Object.entries(methods));
}

function initialize(definition: ServerDefinition, session: Session, params: JsonObject): JsonObject {
  if (!InitializeRequestParamsSchema.safeParse(params).success) {
    const needs = 'initialize needs protocolVersion, capabilities, and clientInfo with a name and a version.';
    throw carrierFault(CARRIER_CODES.invalidParams, needs);
  }
  const { name, title, version, instructions = DEFAULT_INSTRUCTIONS } = definition;
  return {
    protocolVersion: isOneOf(MCP_REVISIONS, params.protocolVersion) ? params.protocolVersion : MCP_REVISIONS[0],
    capabilities: SERVER_CAPABILITIES,
    serverInfo: { name, title, version },
    instructions,
    _meta: { [EXTENSION_KEY]: { manifest: session.discover(), manifest_uri: MANIFEST_URI } },
  };
}

/** Puts an answer in the envelope of III 6. Only a request error sets `isError` (findings-are-not-errors). */
async function callTool(tools: readonly Tool[], { name, arguments: args = {} }: JsonObject): Promise<JsonObject> {
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) {
    const cause = typeof name === 'string' ? `No tool ${quote(name)}.` : 'tools/call needs the name of a tool.';
    throw carrierFault(CARRIER_CODES.invalidParams, `${cause} The tools are ${quoteAll(tools.map((it) => it.name))}.`);
  }
  if (!isObject(args)) throw carrierFault(CARRIER_CODES.invalidParams, `${tool.name}: arguments must be an object.`);
  const fault = structuralFault(tool.inputSchema, args);
  if (fault) throw carrierFault(CARRIER_CODES.invalidParams, `${tool.name}: ${fault}`);

  const answer = await tool.call(args);
  return {
    content: [{ type: 'text', text: JSON.stringify(answer) }],
    structuredContent: answer,
    isError: isRequestError(answer),
  };
}

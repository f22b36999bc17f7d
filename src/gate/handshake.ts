// What the gate says of itself to the agent's host, in either era. It is the server's own answer, as far as it can be.
import { introductionOf } from '../mcp/client/endpoint.ts';
import { MCP_REVISIONS, META, STATELESS_REVISION } from '../mcp/revisions.ts';
import { PILOTAGE_VERSION, DECLARED_EXTENSIONS, WELCOME } from '../protocol/constants.ts';
import type { JsonObject } from '../protocol/json.ts';
import { objectOr, type AgentRequest } from './agent.ts';
import type { Upstream } from './upstream.ts';

/** What stands in for a server that has not answered yet. A list that the server turns out to lack is empty. */
const UNKNOWN_SERVER = {
  capabilities: { resources: { listChanged: true }, prompts: { listChanged: true }, extensions: DECLARED_EXTENSIONS },
  instructions: WELCOME,
};

/** Gives the result of `initialize` or `server/discover`. */
export function handshake({ method, params }: AgentRequest, upstream: Upstream | undefined): JsonObject {
  const opening: JsonObject = upstream?.opening ?? UNKNOWN_SERVER;
  const { name = 'pilotage-gate', title, version = PILOTAGE_VERSION } = introductionOf(opening).server;
  // A Run must end within its call (III 8.2), so there are no tasks.
  const { tasks, ...declared } = objectOr(opening.capabilities);
  const capabilities: JsonObject = { ...declared, tools: { listChanged: true } };
  const serverInfo = { ...objectOr(opening.serverInfo), name, title, version };
  const { [META.serverInfo]: _, ...meta } = objectOr(opening._meta);
  const { instructions } = opening;
  if (method === 'server/discover') {
    const _meta = { ...meta, [META.serverInfo]: serverInfo };
    return { supportedVersions: [STATELESS_REVISION], capabilities, instructions, _meta };
  }
  if (upstream?.era === 'stateless') {
    // That revision has neither `logging/setLevel` nor `resources/subscribe`.
    capabilities.logging = undefined;
    capabilities.resources &&= { ...objectOr(declared.resources), subscribe: undefined };
  }
  const protocolVersion = MCP_REVISIONS.find((revision) => revision === params.protocolVersion) ?? MCP_REVISIONS[0];
  return { protocolVersion, capabilities, serverInfo, instructions, _meta: meta };
}

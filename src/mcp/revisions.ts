import { isObject, type JsonObject } from '../protocol/json.ts';

/** The MCP revisions that open a Session with `initialize`, newest first. */
export const MCP_REVISIONS = ['2025-11-25', '2025-06-18'] as const;

/** The MCP revision that has no Session: each request says who sends it, and what they can do. */
export const STATELESS_REVISION = '2026-07-28';

/** Which of the two kinds of revision is spoken. */
export type Era = 'session' | 'stateless';

/** The `_meta` keys of the stateless revision. */
export const META = {
  revision: 'io.modelcontextprotocol/protocolVersion',
  clientCapabilities: 'io.modelcontextprotocol/clientCapabilities',
  clientInfo: 'io.modelcontextprotocol/clientInfo',
  serverInfo: 'io.modelcontextprotocol/serverInfo',
} as const;

/** The JSON-RPC codes of III 7.1. */
export const CARRIER_CODES = {
  parse: -32700,
  invalidRequest: -32600,
  noSuchMethod: -32601,
  invalidParams: -32602,
  internal: -32603,
} as const;

/** MCP's code for a revision that the server does not serve. */
export const UNSUPPORTED_REVISION = -32022;

export const CANCELLED = 'notifications/cancelled';

/** Gives the `params` of a message, or none. */
export function paramsOf(message: unknown): JsonObject {
  return isObject(message) && isObject(message.params) ? message.params : {};
}

/** Gives the revision that a stateless message names. A message of a Session names none. */
export function statelessRevision(message: unknown): string | undefined {
  const { _meta } = paramsOf(message);
  const revision = isObject(_meta) ? _meta[META.revision] : undefined;
  return typeof revision === 'string' ? revision : undefined;
}

/** Tells whether a message over HTTP is meant to be stateless, even if its `_meta` is damaged or missing. */
export function isStateless(message: JsonObject, revisionHeader: unknown): boolean {
  const { _meta } = paramsOf(message);
  if (isObject(_meta) && META.revision in _meta) return true;
  return message.method !== 'initialize' && revisionHeader === STATELESS_REVISION;
}

/** Adds what the stateless revision wants of a result. A list differs by caller, so no cache may share it. */
export function stamped(method: string, result: JsonObject): JsonObject {
  const isList = method.endsWith('/list');
  const isCached = isList || method === 'resources/read' || method === 'server/discover';
  const stamp = { resultType: 'complete', ...(isCached && { ttlMs: 0, cacheScope: 'private' }) };
  return isList ? { ...result, ...stamp } : { ...stamp, ...result };
}

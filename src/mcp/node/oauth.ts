// What MCP's authorization asks of a server that takes OAuth tokens: to say who issues them (RFC 9728).
import type { IncomingMessage } from 'node:http';
import { isArray } from '../../protocol/json.ts';
import { checkOptions, TEXTS, type OptionKind } from '../../protocol/options.ts';
import type { HttpReply } from './http-reply.ts';

export interface OAuthOptions {
  /** The addresses of the servers that issue tokens for this endpoint. */
  readonly authorizationServers: readonly string[];
  /** The address by which clients reach the endpoint. The default is read from each request, and is on plain http. */
  readonly resource?: string;
  readonly scopes?: readonly string[];
}

interface ProtectedResource {
  /** Gives the `WWW-Authenticate` header of a 401. */
  challenge(request: IncomingMessage): string;
  /** Answers a request for the metadata, and no other. */
  metadata(request: IncomingMessage): HttpReply | undefined;
}

const WELL_KNOWN = '/.well-known/oauth-protected-resource';

const ADDRESS: OptionKind = {
  wanted: 'an address that starts with https:// or http://',
  fits: (text) => typeof text === 'string' && /^https?:/.test(text) && URL.canParse(text),
};
const ADDRESSES: OptionKind = {
  wanted: 'an array of at least one address that starts with https:// or http://',
  fits: (list) => isArray(list) && list.length > 0 && list.every(ADDRESS.fits),
};

/** Describes the endpoint at `path`. With no options, a 401 only asks for a token. */
export function protectedResource(options: OAuthOptions | undefined, path: string): ProtectedResource {
  if (!options) return { challenge: () => 'Bearer', metadata: () => undefined };
  const { authorizationServers = [], resource, scopes } = options;
  const kinds = { authorizationServers: ADDRESSES, resource: ADDRESS, scopes: TEXTS };
  checkOptions('"oauth" of serveHttp', { ...options, authorizationServers }, kinds);
  const resourceOf = ({ headers }: IncomingMessage): URL => new URL(resource ?? `http://${headers.host}${path}`);
  return {
    challenge(request) {
      const { origin, pathname } = resourceOf(request);
      const scope = scopes?.length ? `, scope="${scopes.join(' ')}"` : '';
      return `Bearer resource_metadata="${origin}${WELL_KNOWN}${pathname}"${scope}`;
    },
    metadata(request) {
      if (request.method !== 'GET' || !request.url?.startsWith(WELL_KNOWN)) return undefined;
      const named = { resource: resourceOf(request).href, authorization_servers: authorizationServers };
      return { status: 200, body: { ...named, scopes_supported: scopes, bearer_methods_supported: ['header'] } };
    },
  };
}

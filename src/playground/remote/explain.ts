// Asks the browser what it knows of a failed attempt to connect.
import type { EndpointFailure } from '../../mcp/client/endpoint.ts';
import { ENDPOINT_LIMITS, RELAY_HEADER } from '../../mcp/client/endpoint-limits.ts';
import { spaceOf } from './address.ts';
import { adviseOn, type Advice, type Relay } from './advice.ts';

declare global {
  interface Permissions {
    /** The names of Local Network Access, which TypeScript's own list lacks. */
    query(descriptor: {
      name: 'loopback-network' | 'local-network' | 'local-network-access';
    }): Promise<PermissionStatus>;
  }
}

/** The origins that a Content Security Policy has kept this page from. A policy lasts as long as its page. */
const forbidden = new Set<string>();

globalThis.document?.addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI, disposition }) => {
  const isBlocked = effectiveDirective === 'connect-src' && disposition === 'enforce' && URL.canParse(blockedURI);
  if (isBlocked) forbidden.add(new URL(blockedURI).origin);
});

/** Words a failure of `connectEndpoint`, with what only the browser knows. Import it before connecting. */
export async function explainFailure(failure: EndpointFailure, address: string, hasToken: boolean): Promise<Advice> {
  const target = URL.canParse(address) ? new URL(address) : undefined;
  const permission = target && (await permissionFor(target));
  const isForbidden = target && forbidden.has(target.origin);
  const isWebKit = navigator.vendor.startsWith('Apple');
  const relay = target && failure.reason !== 'cancelled' ? await relayOfPage() : undefined;
  return adviseOn(failure, { address, origin: location.origin, hasToken, permission, isForbidden, isWebKit, relay });
}

/** Finds the relay of the `pilotage inspect` that serves this page. That command listens only on this machine. */
export async function relayOfPage(): Promise<Relay | undefined> {
  const url = new URL('/mcp', location.origin);
  if (url.protocol !== 'http:' || spaceOf(url) !== 'loopback') return undefined;
  const signal = AbortSignal.timeout(ENDPOINT_LIMITS.connectMs);
  const reply = await fetch(url, { method: 'HEAD', signal }).catch(() => undefined);
  const to = new URLSearchParams(reply?.headers.get(RELAY_HEADER) ?? '').get('to');
  return to === null ? undefined : { address: url.href, to };
}

/** A browser rejects the name of a permission that it does not have. Chrome first had one name for both. */
async function permissionFor(target: URL): Promise<PermissionState | undefined> {
  const space = spaceOf(target);
  if (space === 'public') return undefined;
  const status = await navigator.permissions
    .query({ name: `${space}-network` })
    .catch(() => navigator.permissions.query({ name: 'local-network-access' }))
    .catch(() => undefined);
  return status?.state;
}

import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';

const LOOPBACK = ['localhost', '127.0.0.1', '::1'];

function hostnameOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname.replace(/^\[|\]$/g, '') : '';
}

/**
 * Makes the check that keeps other sites' pages away from a local server, also when they point a name of their own at
 * this machine (DNS rebinding). It gives the reason for a refusal.
 */
export function originGuard(
  bound: string,
  allowed: readonly string[],
): (headers: IncomingHttpHeaders) => string | undefined {
  // People give a name with its port, or as a whole origin, too.
  const bare = (name: string): string => hostnameOf(name.includes('://') ? name : `http://${name}`) || name;
  const names = new Set([...LOOPBACK, bound, ...allowed].filter(Boolean).map(bare));
  const onEveryAddress = bound === '0.0.0.0' || bound === '::';
  const repair = 'If it is yours, start the server with that name among its allowed hosts (--allow-host).';

  return ({ host = '', origin }) => {
    const hostname = hostnameOf(`http://${host}`);
    // Nobody can rebind a literal address.
    if (!names.has(hostname) && !(onEveryAddress && isIP(hostname))) return `This Host is not served. ${repair}`;
    if (origin !== undefined && !names.has(hostnameOf(origin))) return `This Origin is not served. ${repair}`;
    return undefined;
  };
}

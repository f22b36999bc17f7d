import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { isIP } from 'node:net';
import { checkOptions, TEXT, TEXTS, type OptionKinds } from '../../protocol/options.ts';
import { quote } from '../../protocol/suggest.ts';
import { corsHeaders } from '../cors.ts';
import { refuse, write } from './http-reply.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '::1'];

function hostnameOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname.replace(/^\[|\]$/g, '') : '';
}

export interface GuardOptions {
  /** The address that the server listens on. */
  readonly host?: string;
  /** Host names to accept in `Host` and `Origin`, besides the loopback names and `host`. */
  readonly allowedHosts?: readonly string[];
  /** The origins whose pages may call the server and read its answers, each as `https://host:port`. */
  readonly allowedOrigins?: readonly string[];
}

export const GUARD_OPTIONS: OptionKinds<GuardOptions> = {
  // Node takes an empty address for every address.
  host: { wanted: 'an address, such as "127.0.0.1"', fits: (host) => TEXT.fits(host) && host !== '' },
  allowedHosts: TEXTS,
  allowedOrigins: TEXTS,
};

/** Reads an origin, also from the address of one of its pages. Throws if it is not exactly one. */
export function readOrigin(text: string): string {
  if (/^https?:\/\/[^*,]+$/i.test(text.trim()) && URL.canParse(text)) return new URL(text).origin;
  throw new Error(`${quote(text)} is not a single origin. Write each origin in full, as in "http://localhost:4321".`);
}

/** Tells whether a request comes from a page of the loopback address that it is sent to, or from no page. */
export function isOwnPage({ host = '', origin }: IncomingHttpHeaders): boolean {
  return LOOPBACK.includes(hostnameOf(`http://${host}`)) && (origin === undefined || origin === `http://${host}`);
}

/**
 * Makes the first step of an MCP endpoint's listener, which gives true if it has answered the request. It keeps other
 * sites' pages away, also when they point a name of their own at this machine (DNS rebinding), and it does CORS for
 * the origins that are allowed.
 */
export function guardRequests(
  options: GuardOptions = {},
): (request: IncomingMessage, response: ServerResponse) => boolean {
  const {
    host: bound = '',
    allowedHosts = [],
    allowedOrigins = [],
  } = checkOptions('guardRequests', options, GUARD_OPTIONS);
  // People give a name with its port, or as a whole origin, too.
  const bare = (name: string): string => hostnameOf(name.includes('://') ? name : `http://${name}`) || name;
  const names = new Set([...LOOPBACK, bound, ...allowedHosts].filter(Boolean).map(bare));
  const origins = new Set(allowedOrigins.map(readOrigin));
  const onEveryAddress = bound === '0.0.0.0' || bound === '::';

  function refusal({ method, headers: { host = '', origin } }: IncomingMessage): string | undefined {
    const hostname = hostnameOf(`http://${host}`);
    // Nobody can rebind a literal address.
    if (!names.has(hostname) && !(onEveryAddress && isIP(hostname))) {
      return 'The name in the request’s Host header is not allowed. If the name is yours, add it to the server’s allowed hosts (--allow-host).';
    }
    if (origin === undefined || origins.has(origin)) return undefined;
    if (method !== 'OPTIONS' && names.has(hostnameOf(origin))) return undefined;
    return 'The request’s Origin is not allowed. If the origin is yours, add it to the server’s allowed origins (--allow-origin).';
  }

  return (request, response) => {
    const { origin = '', 'access-control-request-headers': asked = '' } = request.headers;
    if (origins.size > 0) response.setHeader('vary', 'Origin');
    if (origins.has(origin)) {
      const more = asked.split(/\s*,\s*/).filter((name) => /^(mcp-param-[\w-]+|last-event-id)$/i.test(name));
      for (const [name, value] of Object.entries(corsHeaders(origin, more))) response.setHeader(name, value);
    }
    const reason = refusal(request);
    const isPreflight = request.method === 'OPTIONS' && origins.has(origin);
    if (reason) write(response, refuse(403, reason));
    else if (isPreflight) write(response, { status: 204, headers: { 'access-control-max-age': '600' } });
    return reason !== undefined || isPreflight;
  };
}

// Why a page could not connect to a reader's own server, and the repair. Every text here is to be shown as text.
import { corsHeaders } from '../../mcp/cors.ts';
import type { EndpointFailure } from '../../mcp/client/endpoint.ts';
import { ENDPOINT_LIMITS } from '../../mcp/client/endpoint-limits.ts';
import { MANIFEST_TOOL, PILOTAGE_VERSION } from '../../protocol/constants.ts';
import type { ManifestBreach } from '../../protocol/manifest-rules.ts';
import { spaceOf } from './address.ts';

export interface Advice {
  /** The cause, as a name that never changes. */
  readonly cause: string;
  /** The cause, in a sentence. */
  readonly title: string;
  readonly repair: string;
  /** The server's own words. */
  readonly said?: string;
  /** The rules that it breaks. Each is at `/r/<rule>/`. */
  readonly breaches?: readonly ManifestBreach[];
  /** What to copy: a command, or headers. */
  readonly snippets?: readonly Snippet[];
  /** A page of the site, by its root-relative path. */
  readonly more?: { readonly path: string; readonly label: string };
}

export interface Snippet {
  readonly label: string;
  readonly text: string;
}

/** What the page knows of an attempt, besides its failure. */
export interface Circumstances {
  readonly address: string;
  /** The page's own origin. */
  readonly origin: string;
  readonly hasToken: boolean;
  /** Whether the page may reach the network that the address is on, in a browser that asks. */
  readonly permission?: PermissionState;
  /** Whether a Content Security Policy stopped a request. */
  readonly isForbidden?: boolean;
  /** Whether the browser is Safari, or another that is built on WebKit. */
  readonly isWebKit?: boolean;
  /** The relay, if `pilotage inspect` serves this page. */
  readonly relay?: Relay;
}

export interface Relay {
  /** Its endpoint, beside the page. */
  readonly address: string;
  /** The server that it reaches: an address or a command. */
  readonly to: string;
}

const MOST_SAID = 2000;
const MOST_TOOLS = 8;
const INSPECTING = { path: '/build/inspect-a-server/', label: 'Inspect a server' };

export const NO_CLIENT: Advice = {
  cause: 'not-downloaded',
  title: 'The client could not be downloaded: the network is down, or the site has been updated.',
  repair: 'Reload the page, and connect again.',
};

/** Cuts a server's words to a length that can be read. */
export function clip(text: string, most = MOST_SAID): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

function inspectSnippet(address: string, label: string): Snippet {
  const word = /^[\w:/.-]+$/.test(address) ? address : `'${address.replaceAll("'", '%27')}'`;
  return { label, text: `pilotage inspect ${word}` };
}

/** Words a failure of `connectEndpoint`. */
export function adviseOn(failure: EndpointFailure, circumstances: Circumstances): Advice {
  const { address, origin, relay } = circumstances;
  const advice = adviseDirectly(failure, circumstances);
  const target = URL.canParse(address) ? new URL(address) : undefined;
  const isBesidePage = target?.origin === origin && spaceOf(target) === 'loopback';
  if (isBesidePage && failure.reason === 'unreachable' && advice.cause === 'unreachable') {
    return {
      cause: advice.cause,
      title: 'The command that served this page has stopped.',
      repair: 'Start pilotage inspect again, and open the address that it prints. Your draft is kept.',
    };
  }
  if (!relay || !target) return advice;
  const isRelay = target.origin + target.pathname === relay.address;
  return isRelay ? behindRelay(failure, advice, relay) : pastRelay(failure, advice, relay, target);
}

/** The address on the page is right, so the repair lies in the command line of `pilotage inspect`, or in its server. */
function behindRelay(failure: EndpointFailure, advice: Advice, { to }: Relay): Advice {
  const { reason } = failure;
  const status = 'status' in failure ? failure.status : undefined;
  const server = `The server behind the relay, ${clip(to)},`;
  const lookInLog = 'Look in the server’s log for the cause. Then connect again.';
  if (reason === 'refused' && status === 502) {
    const repair = 'Start the server, or look in its terminal to see why it stopped. Then connect again.';
    return { cause: 'unreachable', title: `${server} did not answer.`, repair, said: advice.said };
  }
  if (reason === 'timeout') return { ...advice, title: `${server} did not answer in time.` };
  // No CORS applies within one origin, so the server has sent no id at all.
  if (reason === 'cors' && failure.cause === 'session-header') {
    const title = `${server} gave no Mcp-Session-Id, and then refused the next request (HTTP 400).`;
    return { cause: 'refused', title, repair: lookInLog };
  }
  if (reason === 'unauthorized') {
    const repair = `${advice.repair} If you gave pilotage inspect an Authorization header, it sends that header instead of the token on this page.`;
    return { ...advice, repair };
  }
  if (reason !== 'not-mcp' && reason !== 'refused') return advice;
  const title = `${server} ${reason === 'refused' ? 'refused to connect' : 'did not answer as an MCP server'}${codesOf(failure)}.`;
  if (!mayBeWrongPath(failure)) return { ...advice, title, repair: lookInLog };
  const repair =
    'The address on this page is right. Check what you gave to pilotage inspect: the path of an endpoint is usually /mcp. Stop the command, and start it again with the correction.';
  return { ...advice, title, repair };
}

/** The page has a relay, and the address in its field is not the relay's. */
function pastRelay(failure: EndpointFailure, advice: Advice, relay: Relay, target: URL): Advice {
  const use = { label: `To reach ${clip(relay.to)}, connect to the relay`, text: relay.address };
  if (target.origin === new URL(relay.address).origin) {
    const repair =
      'This page is served by pilotage inspect, which relays requests to your server. Connect to the relay’s address instead.';
    return { cause: advice.cause, title: 'That is not the address of the relay.', repair, snippets: [use] };
  }
  if (failure.reason === 'unreachable') return { ...advice, snippets: [use] };
  if (failure.reason !== 'cors') return advice;
  return {
    cause: advice.cause,
    title: 'That address bypasses the relay, so CORS blocks this page from reaching the server.',
    repair:
      'This page is served by pilotage inspect, which relays requests to your server without CORS. Connect to the relay instead.',
    snippets: [use, inspectSnippet(target.href, 'To reach another server, start the command again')],
  };
}

/** A server that has failed, or has answered with an error of JSON-RPC alone, was found at its address. */
function mayBeWrongPath({ reason, status = 200 }: { reason: string; status?: number }): boolean {
  return status < 500 && status !== 429 && (reason === 'not-mcp' || status >= 400);
}

function adviseDirectly(failure: EndpointFailure, circumstances: Circumstances): Advice {
  const { address, origin, hasToken } = circumstances;
  const cause = failure.reason;
  switch (failure.reason) {
    case 'bad-address':
      return /^\w+:\/\/[^/]*@/.test(address)
        ? {
            cause,
            title: 'The address has a user name or a password in it.',
            repair:
              'Remove the credentials from the address, and enter a bearer token in the token field. For any other kind of credential, connect through pilotage inspect.',
            snippets: [
              {
                label: 'To send another kind of credential',
                text: 'pilotage inspect --header "Authorization: Basic …" URL',
              },
            ],
          }
        : {
            cause,
            title: address === '' ? 'There is no address yet.' : 'That is not an HTTP address.',
            repair: 'Give the URL of the MCP endpoint, such as http://localhost:3000/mcp.',
            snippets: [{ label: 'For a server on stdio', text: 'pilotage inspect -- node server.js' }],
          };
    case 'bad-token':
      return {
        cause,
        title: 'The token has a character that HTTP cannot carry.',
        repair:
          'Copy the token again from its source. Text copied from a document often includes a curly quote or a “…”.',
      };
    case 'cancelled':
      return { cause, title: 'Connecting was cancelled.', repair: 'Connect again when you like.' };
    case 'unreachable':
      return (
        blockedByBrowser(circumstances) ?? {
          cause,
          title: `Nothing is listening at ${new URL(address).host}.`,
          repair: address.startsWith('https:')
            ? 'Start the server, and check the host and the port. You also get this error if the browser does not trust the server’s certificate, or if the server uses plain http.'
            : 'Start the server, and check the host and the port.',
          snippets: [
            inspectSnippet(address, 'If the server is running, the browser is blocking this page. Use the relay'),
          ],
        }
      );
    case 'timeout':
      return (
        blockedByBrowser(circumstances) ?? {
          cause,
          title: 'The server did not answer in time.',
          repair: 'Check whether the server is still starting, or is paused at a breakpoint. Then connect again.',
        }
      );
    case 'too-large':
      return {
        cause,
        title: 'The server’s answer is too large, or nests too deep, and was not read.',
        repair: `A page reads at most ${ENDPOINT_LIMITS.replyBytes / 2 ** 20} MiB of one answer. Make the server split tools/list into pages, and remove any extra fields from the manifest.`,
      };
    case 'cors':
      return failure.cause === 'session-header'
        ? {
            cause,
            title: 'CORS hides the Session’s id from this page.',
            repair: 'The server opened a Session, and then refused a request that came without its id.',
            snippets: [
              { label: 'Send this with every response', text: 'Access-Control-Expose-Headers: Mcp-Session-Id' },
            ],
            more: INSPECTING,
          }
        : {
            cause,
            title: 'The server is running, but CORS blocks this page from reading its answers.',
            repair: `A page cannot read an answer that has no CORS headers. So you also get this error if the path is wrong, or if the server ${hasToken ? 'refuses the token' : 'wants a token'} (HTTP 401). If neither is the cause, use any one of the fixes below.`,
            snippets: [
              inspectSnippet(address, 'Use the relay, which needs no CORS'),
              { label: 'Add this to pilotage serve', text: `--allow-origin ${origin}` },
              { label: 'Add this to the options of serveHttp or guardRequests', text: `allowedOrigins: ['${origin}']` },
              {
                label: 'Answer OPTIONS with 204 before any authentication, and send these with every response',
                text: Object.entries(corsHeaders(origin))
                  .map((header) => header.join(': '))
                  .join('\n'),
              },
            ],
            more: INSPECTING,
          };
    case 'unauthorized':
      return {
        cause,
        title: `The server ${hasToken ? 'refused the token' : failure.status === 401 ? 'wants a token' : 'refused this page'} (HTTP ${failure.status}).`,
        repair: hasToken
          ? 'Check that the token is complete, has not expired, and is meant for this server.'
          : 'Give a bearer token in the token field. This page does no OAuth sign-in.',
        said: failure.message && clip(failure.message),
        snippets: [{ label: 'For another kind of credential', text: 'pilotage inspect --header "X-Api-Key: …" URL' }],
      };
    case 'not-mcp':
      if (!mayBeWrongPath(failure)) {
        return {
          cause,
          title: `The server, or a proxy in front of it, could not serve the request${codesOf(failure)}.`,
          repair: 'Check that the server is running, and look in its log for the cause. Then connect again.',
        };
      }
      // A browser gives a page the status 0 for a redirect that it has not followed.
      return failure.status === 0
        ? {
            cause,
            title: 'That address redirects.',
            repair:
              'Enter the address that the redirect leads to, which is often the same address with https. This page does not follow redirects, because it cannot see where your token would be sent.',
          }
        : {
            cause,
            title: `The server at that address did not answer as an MCP server${failure.status ? ` (HTTP ${failure.status}, with no JSON-RPC response)` : ''}.`,
            repair:
              'Give the Streamable HTTP endpoint, whose path is usually /mcp. The older /sse transport is not supported.',
          };
    case 'refused':
      return {
        cause,
        title: `The server refused to connect${codesOf(failure)}.`,
        repair: mayBeWrongPath(failure)
          ? 'Check the path of the address. If it is right, look in the server’s log for the cause.'
          : 'Look in the server’s log for the cause. Then connect again.',
        said: clip(failure.message),
      };
    case 'not-pilotage': {
      const { tools } = failure;
      const rest = tools.length > MOST_TOOLS ? `, and ${tools.length - MOST_TOOLS} more` : '';
      return {
        cause,
        title: 'This is an MCP server, but not a Pilotage server.',
        repair: `It lists no tool ${MANIFEST_TOOL}. If that tool is only for some callers, give a token. Otherwise, add a Language to the server.`,
        said: tools.length > 0 ? clip(`tools/list: ${tools.slice(0, MOST_TOOLS).join(', ')}${rest}`) : undefined,
        more: { path: '/build/write-a-server/', label: 'Write a server' },
      };
    }
    case 'newer-major':
      return {
        cause,
        title: `The server speaks Pilotage ${clip(failure.version)}, but this site speaks ${PILOTAGE_VERSION}, which is a different major version.`,
        repair: `Use a client that supports the server’s version. If the server’s version number is a mistake, write "pilotage": "${PILOTAGE_VERSION}" in the manifest.`,
        more: { path: '/spec/versions/', label: 'Versions' },
      };
    case 'invalid-manifest':
      return {
        cause,
        title: 'The server’s manifest is invalid.',
        repair: 'Correct the manifest so that it follows each of the listed rules, and connect again.',
        breaches: failure.faults.map(({ rule, message }) => ({ rule, message: clip(message) })),
      };
  }
}

function codesOf({ status, code }: { status?: number; code?: number }): string {
  const codes = [status && `HTTP ${status}`, code && `JSON-RPC ${code}`].filter(Boolean);
  return codes.length > 0 ? ` (${codes.join(', ')})` : '';
}

/** A page is told "Failed to fetch" whatever stopped it, so the browser's own rules are worked out here. */
function blockedByBrowser({ address, origin, permission, isForbidden, isWebKit }: Circumstances): Advice | undefined {
  const [target, page] = [new URL(address), new URL(origin)];
  const [to, from] = [spaceOf(target), spaceOf(page)];
  const snippets = [inspectSnippet(address, 'Use the relay, which avoids this restriction')];
  if (isForbidden) {
    return {
      cause: 'policy',
      title: 'This copy of the site is not allowed to call that address.',
      repair:
        'The site’s web server sends a Content Security Policy, and the policy’s connect-src does not include the address.',
      snippets,
    };
  }
  const isInward = to !== 'public' && from !== 'loopback' && from !== to;
  const place = to === 'loopback' ? 'this machine' : 'your local network';
  if (isInward && page.protocol === 'http:' && permission !== undefined && permission !== 'granted') {
    return {
      cause: 'permission',
      title: `The browser does not allow a page on plain http to reach ${place}.`,
      repair: 'Open this site over https.',
      snippets,
    };
  }
  if (isInward && (permission === 'denied' || permission === 'prompt')) {
    return {
      cause: 'permission',
      title: `This site does not have the browser’s permission to reach ${place}.`,
      repair:
        permission === 'denied'
          ? 'Allow local network access in the site’s settings, behind the icon at the left of the address bar. Then connect again.'
          : 'Connect again, and allow local network access when the browser asks. If the browser does not ask, check that the server is running.',
      snippets,
    };
  }
  // Other browsers make an exception for this machine.
  const isStopped = to === 'loopback' ? isWebKit : permission !== 'granted';
  if (page.protocol === 'https:' && target.protocol === 'http:' && isStopped) {
    return {
      cause: 'mixed-content',
      title: 'The browser does not let a page on https call an address on plain http.',
      repair:
        to === 'loopback'
          ? 'Safari stops this even for a server on this machine. Use the relay, or another browser.'
          : 'Give the server’s https address.',
      snippets,
    };
  }
  return undefined;
}

import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { Redactor, secretsOf, shownPath } from '../conformance/secrets.ts';
import { RELAY_HEADER } from '../mcp/client/endpoint-limits.ts';
import { refuse, write } from '../mcp/node/http-reply.ts';
import { MCP_PATH } from '../mcp/node/http.ts';
import { DEFAULT_HOST, listen } from '../mcp/node/listen.ts';
import { isOwnPage } from '../mcp/node/origin-guard.ts';
import { stdioRelay } from '../mcp/node/relay-stdio.ts';
import { httpRelay, relayListener, type Relay } from '../mcp/node/relay.ts';
import { quote } from '../protocol/suggest.ts';
import { messageOf } from '../protocol/wording.ts';
import { UsageError } from './exit.ts';
import { collect, httpUrl, parsePort, readHeader } from './options.ts';
import { closeOnSignal } from './signals.ts';
import { builtSite, siteBase, siteHandler } from './site-server.ts';

interface InspectOptions {
  port: number;
  header?: string[];
  dir?: string;
}

const FORMS = 'as in "pilotage inspect http://localhost:3000/mcp" or "pilotage inspect -- node server.js"';
const FOREIGN = 'pilotage inspect serves only its own pages, on a loopback address. Open the address that it printed.';

/** A shorter value could be an ordinary word of an answer, which hiding it would damage. */
const SHORTEST_HIDDEN = 8;

/** A relay, and the name of its server, with nothing in it that could be a secret. */
interface NamedRelay {
  readonly relay: Relay;
  readonly name: string;
}

/** Adds `pilotage inspect`. */
export function addInspectCommand(program: Command): void {
  program
    .command('inspect')
    .description('open your own server in the playground, through a relay that needs no CORS')
    .usage('[options] (URL | -- COMMAND...)')
    .argument('[server...]', 'its MCP endpoint or, after --, the command that starts it on stdio')
    .option('--port <number>', 'the port; 0 takes any free one', parsePort, 4322)
    .option('--header <header>', '"Name: value" to send to the endpoint; may be repeated', collect)
    .option('--dir <folder>', 'another build of the site than the one in the package')
    .action(inspect);
}

function urlTarget(url: URL, headers: [name: string, value: string][]): NamedRelay {
  const secrets = secretsOf(url, headers, SHORTEST_HIDDEN);
  // The relay reads an answer byte by byte.
  const redactor = new Redactor([...new Set([...secrets, ...secrets.map((it) => Buffer.from(it).toString('latin1'))])]);
  return { relay: httpRelay(url, headers, (text) => redactor.text(text)), name: url.host + shownPath(url) };
}

async function openTarget([first, ...rest]: string[], headers: string[]): Promise<NamedRelay> {
  const isCommand = process.argv.includes('--') && !/^https?:\/\//i.test(first ?? '');
  if (first === undefined || (!isCommand && rest.length > 0)) throw new UsageError(`Name one server, ${FORMS}.`);
  if (!isCommand) return urlTarget(httpUrl('Without "--" before a command, inspect', first), headers.map(readHeader));
  if (headers.length > 0)
    throw new UsageError('--header is sent to a URL. Give a command its secrets in the environment.');
  const relay = await stdioRelay(first, rest).catch((error: unknown) => {
    throw new UsageError(
      `Cannot start ${quote(first)}: ${messageOf(error)}. Give its full path, and each argument apart.`,
    );
  });
  const script = rest.find((word) => /^[\w./\\ -]+\.[a-z]{1,3}$/i.test(word) && existsSync(word));
  return {
    relay,
    name: [first, script ?? []]
      .flat()
      .map((word) => basename(word))
      .join(' '),
  };
}

async function inspect(target: string[], { port, header = [], dir }: InspectOptions): Promise<void> {
  const { relay, name } = await openTarget(target, header);
  const root = builtSite(dir);
  const base = siteBase(root);
  const [site, endpoint] = [siteHandler(root, base), relayListener(relay)];
  const server = createServer((request, response) => {
    if (!isOwnPage(request.headers)) return write(response, refuse(403, FOREIGN));
    if (request.url?.replace(/\?.*/, '') !== MCP_PATH) return site(request, response);
    if (request.method !== 'HEAD') return endpoint(request, response);
    write(response, { status: 204, headers: { [RELAY_HEADER]: String(new URLSearchParams({ to: name })) } });
  });
  const { url, close } = await listen(server, DEFAULT_HOST, port);
  closeOnSignal({
    close: async () => void (await Promise.all([relay.close?.(), close()])),
  });
  const page = (path: string): string => `${url}${base}${path}/#endpoint=${encodeURIComponent(url + MCP_PATH)}`;
  console.log(`Open ${page('playground')} and press Connect (Ctrl+C stops it)\nConformance: ${page('vectors')}`);
}

import { createServer } from 'node:http';
import type { Command } from 'commander';
import { Redactor } from '../conformance/secrets.ts';
import { RELAY_HEADER } from '../mcp/client/endpoint-limits.ts';
import { refuse, write } from '../mcp/node/http-reply.ts';
import { DEFAULT_HOST, listen, MCP_PATH } from '../mcp/node/listen.ts';
import { isOwnPage } from '../mcp/node/origin-guard.ts';
import { stdioRelay } from '../mcp/node/relay-stdio.ts';
import { httpRelay, relayListener, type Relay } from '../mcp/node/relay.ts';
import { quote } from '../protocol/suggest.ts';
import { messageOf } from '../protocol/wording.ts';
import { UsageError } from './exit.ts';
import { collect, parsePort } from './options.ts';
import { readServer, type NamedServer } from './server-argument.ts';
import { closeOnSignal } from './signals.ts';
import { builtSite, siteBase, siteHandler } from './site-server.ts';

interface InspectOptions {
  port: number;
  header?: string[];
  dir?: string;
}

const FORMS = 'as in "pilotage inspect http://localhost:3000/mcp" or "pilotage inspect -- node server.js"';
const FOREIGN = 'pilotage inspect serves only its own pages, on a loopback address. Open the address that it printed.';

/** Adds `pilotage inspect`. */
export function addInspectCommand(program: Command): void {
  program
    .command('inspect')
    .description('open your own server in the playground, through a relay that needs no CORS')
    .usage('[options] (URL | -- COMMAND...)')
    .argument('[server...]', 'the server’s MCP endpoint or, after --, the command that starts it on stdio')
    .option('--port <number>', 'the port to listen on; 0 picks any free port', parsePort, 4322)
    .option('--header <header>', '"Name: value" to send to the endpoint; may be repeated', collect)
    .option('--dir <folder>', 'serve the built site in this folder instead of the packaged site')
    .action(inspect);
}

async function openRelay(server: NamedServer): Promise<Relay> {
  if ('url' in server) {
    // The relay reads an answer byte by byte.
    const inBytes = server.secrets.map((secret) => Buffer.from(secret).toString('latin1'));
    const redactor = new Redactor([...new Set([...server.secrets, ...inBytes])]);
    return httpRelay(server.url, server.headers, (text) => redactor.text(text));
  }
  return stdioRelay(server.command, server.args).catch((error: unknown) => {
    const cause = `Cannot start ${quote(server.command)}: ${messageOf(error)}.`;
    throw new UsageError(
      `${cause} Give the command’s full path, and do not put the command and its arguments in one pair of quotes.`,
    );
  });
}

async function inspect(target: string[], { port, header = [], dir }: InspectOptions): Promise<void> {
  const named = readServer('inspect', target, header, FORMS);
  const relay = await openRelay(named);
  const root = builtSite(dir);
  const base = siteBase(root);
  const [site, endpoint] = [siteHandler(root, base), relayListener(relay)];
  const server = createServer((request, response) => {
    if (!isOwnPage(request.headers)) return write(response, refuse(403, FOREIGN));
    if (request.url?.replace(/\?.*/, '') !== MCP_PATH) return site(request, response);
    if (request.method !== 'HEAD') return endpoint(request, response);
    write(response, { status: 204, headers: { [RELAY_HEADER]: String(new URLSearchParams({ to: named.name })) } });
  });
  const { url, close } = await listen(server, DEFAULT_HOST, port);
  closeOnSignal({
    close: async () => void (await Promise.all([relay.close?.(), close()])),
  });
  const page = (path: string): string => `${url}${base}${path}/#endpoint=${encodeURIComponent(url + MCP_PATH)}`;
  console.log(`Open ${page('playground')} and press Connect (Ctrl+C stops it)\nConformance: ${page('vectors')}`);
}

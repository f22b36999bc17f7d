import { appendFileSync, openSync } from 'node:fs';
import { createServer } from 'node:http';
import { Option, type Command } from 'commander';
import { Redactor } from '../conformance/secrets.ts';
import { LANGUAGE_NAME } from '../engines/harborview/grammar/index.ts';
import { ASKED, type ApprovalOptions } from '../gate/approvals.ts';
import { CALL_NOTE, GATE_PATHS } from '../gate/calls.ts';
import { Gate } from '../gate/gate.ts';
import { agentListener, pageListener, serveAgentOnStdio } from '../gate/listeners.ts';
import { Pages } from '../gate/pages.ts';
import { restartingCarrier } from '../gate/upstream.ts';
import { portCarrier, type Carrier } from '../mcp/client/carrier.ts';
import { httpCarrier } from '../mcp/client/http-carrier.ts';
import { refuse, write } from '../mcp/node/http-reply.ts';
import { DEFAULT_HOST, listen, MCP_PATH } from '../mcp/node/listen.ts';
import { isOwnPage } from '../mcp/node/origin-guard.ts';
import { tapPort, type Tap } from '../mcp/port.ts';
import { isOneOf } from '../protocol/json.ts';
import { writeAsSent } from '../protocol/numbers.ts';
import { secureHex } from '../protocol/random.ts';
import { closestNames, didYouMean, quote } from '../protocol/suggest.ts';
import { messageOf } from '../protocol/wording.ts';
import { UsageError } from './exit.ts';
import { collect, parsePort, wholeNumber } from './options.ts';
import { readServer, type NamedServer } from './server-argument.ts';
import { closeOnSignal } from './signals.ts';
import { builtSite, siteBase, siteHandler } from './site-server.ts';

interface GateFlags {
  port?: number;
  stdio?: true;
  header?: string[];
  ask: ApprovalOptions['ask'];
  wait: number;
  open: boolean;
  log?: string;
  dir?: string;
}

const DEFAULT_PORT = 4323;
const FORMS =
  'as in "pilotage gate harborview", "pilotage gate http://localhost:3000/mcp" or "pilotage gate -- node server.js"';
const FOREIGN =
  'pilotage gate answers only on a loopback address, and refuses requests from other sites’ pages. Use the address that it printed.';

const BUILT_IN = {
  harborview: async () => (await import('../engines/harborview/index.ts')).harborview,
  logbook: async () => (await import('../engines/logbook/index.ts')).logbook,
};

/** Adds `pilotage gate`. */
export function addGateCommand(program: Command): void {
  program
    .command('gate')
    .description('put the risk gate between an agent’s MCP host and a server, and watch the agent work')
    .usage('[options] [harborview | logbook | URL | -- COMMAND...]')
    .argument(
      '[server...]',
      'an example server, an MCP endpoint or, after --, a command on stdio (default: harborview)',
    )
    .option(
      '--port <number>',
      `where the page and /mcp are served (default: ${DEFAULT_PORT}, or any free port with --stdio)`,
      parsePort,
    )
    .option('--stdio', 'speak MCP on standard input and output, for a host that starts this command')
    .option('--header <header>', '"Name: value" to send to the endpoint; may be repeated', collect)
    .addOption(
      new Option('--ask <who>', 'where to ask for approval: on the gate’s page, or in the agent’s MCP host')
        .choices(ASKED)
        .default('auto'),
    )
    .option('--wait <seconds>', 'how long to wait for an approval before denying the Run', wholeNumber(1, 86_400), 50)
    .option('--no-open', 'never open a browser')
    .option('--log <file>', 'append the wire log (the JSON-RPC messages) to this file, as JSON Lines')
    .option('--dir <folder>', 'serve the built site in this folder instead of the packaged site')
    .action(gate);
}

/** Gives the function that appends a line to the log. A full disk ends the log, and must not lose the answer of a Run. */
function openLog(file: string): (line: string) => void {
  try {
    const descriptor = openSync(file, 'a', 0o600);
    let hasFailed = false;
    return (line) => {
      try {
        if (!hasFailed) appendFileSync(descriptor, `${line.replace(/[\r\n]/g, ' ')}\n`);
      } catch (error) {
        hasFailed = true;
        console.error(
          `pilotage gate: Cannot write to the log ${quote(file)}, so logging has stopped. The gate is still running. ${messageOf(error)}`,
        );
      }
    };
  } catch (error) {
    throw new UsageError(
      `Cannot write the log ${quote(file)}: ${messageOf(error)}. Name a file in a folder that exists.`,
    );
  }
}

async function builtInCarrier(name: keyof typeof BUILT_IN, tap: Tap): Promise<Carrier> {
  const [definition, { serveInMemory }] = await Promise.all([BUILT_IN[name](), import('../mcp/server/server.ts')]);
  return portCarrier(tapPort(serveInMemory(definition), tap));
}

function carrierTo(server: NamedServer, tap: Tap, onEnd: (why: string) => void): Carrier {
  if ('command' in server) return restartingCarrier(server.command, server.args, tap, onEnd);
  return httpCarrier(server.url, { headers: Object.fromEntries(server.headers), listens: true, tap });
}

/** Stays quiet if there is no browser, since the address has been printed. */
function openBrowser(address: string): void {
  import('open').then(({ default: open }) => open(address)).catch(() => undefined);
}

/** Reads the arguments as the name of an example server, or else as a URL or a command. */
function readTarget(named: string[], header: string[]): keyof typeof BUILT_IN | NamedServer {
  const [first = 'harborview'] = named;
  const isOneWord = named.length <= 1 && !process.argv.includes('--') && /^[a-z]+$/i.test(first);
  if (!isOneWord) return readServer('gate', named, header, FORMS);
  if (!isOneOf(['harborview', 'logbook'] as const, first)) {
    const hint = didYouMean(closestNames(first, Object.keys(BUILT_IN))) ?? `Name a server, ${FORMS}.`;
    throw new UsageError(`No example server ${quote(first)}. ${hint}`);
  }
  if (header.length > 0)
    throw new UsageError('--header applies only to a server at a URL. Leave it out for an example server.');
  return first;
}

async function gate(named: string[], flags: GateFlags): Promise<void> {
  const { stdio, header = [], port = stdio ? 0 : DEFAULT_PORT } = flags;
  const target = readTarget(named, header);
  const root = builtSite(flags.dir);
  const base = siteBase(root);

  const redactor = new Redactor(typeof target !== 'string' && 'secrets' in target ? target.secrets : []);
  const json = (value: unknown): string => redactor.json(writeAsSent(value));
  const log = flags.log === undefined ? undefined : openLog(flags.log);
  const tap: Tap = (_direction, text) => log?.(redactor.json(text));
  const server = createServer();
  const { url, close } = await listen(server, DEFAULT_HOST, port);
  const key = secureHex(32);
  const address = `${url}${base}playground/#gate=${key}`;

  const pages = new Pages(json);
  const carrier =
    typeof target === 'string'
      ? await builtInCarrier(target, tap)
      : carrierTo(target, tap, (why) => gate.link.onEnd(why));
  const gate: Gate = new Gate({
    carrier,
    pages,
    server: typeof target === 'string' ? target : target.name,
    ask: flags.ask,
    waitSeconds: flags.wait,
    openPage: flags.open ? () => openBrowser(address) : undefined,
    stateToolOf: ({ manifest, tools }) =>
      manifest.languages[0]?.name === LANGUAGE_NAME
        ? tools.find(({ name }) => name === 'world_status')?.name
        : undefined,
    onCall: (call) => log?.(json({ jsonrpc: '2.0', method: CALL_NOTE, params: call })),
    onTrouble: (message) => console.error(`pilotage gate: ${redactor.text(message)}`),
  });

  const [site, agent, page] = [siteHandler(root, base), agentListener(gate, json), pageListener(gate, pages, key)];
  server.on('request', (request, response) => {
    const path = request.url?.replace(/\/?(\?.*)?$/, '');
    if (!isOwnPage(request.headers)) return write(response, refuse(403, FOREIGN));
    if (isOneOf(Object.values(GATE_PATHS), path)) return page(request, response);
    return (path === MCP_PATH && !stdio ? agent : site)(request, response);
  });
  async function stop(): Promise<void> {
    gate.approvals.close();
    if (stdio) process.stdin.destroy();
    await Promise.all([carrier.close(), close()]);
  }
  closeOnSignal({ close: stop });

  console.error(`Watch the agent, and approve its risky Runs, at ${address}`);
  if (!stdio) return console.log(`The gate is at ${url}${MCP_PATH} (Ctrl+C stops it)`);
  await serveAgentOnStdio(gate, process.stdin, process.stdout, json);
  await stop();
}

import { Argument, Option, type Command } from 'commander';
import { DEFAULT_HOST, DEFAULT_PORT, serveHttp } from '../mcp/node/http.ts';
import { TRANSPORT_LIMITS } from '../mcp/node/limits.ts';
import { serveStdio } from '../mcp/node/stdio.ts';
import { harborview } from '../engines/harborview/index.ts';
import { logbook } from '../engines/logbook/index.ts';
import { ANONYMOUS } from '../server/session.ts';
import { collect, parsePort, wholeNumber } from './options.ts';
import { closeOnSignal } from './signals.ts';

const SERVERS = { harborview, logbook };
const WEEK_IN_SECONDS = 7 * 24 * 60 * 60;

interface ServeOptions {
  port: number;
  host: string;
  allowHost?: string[];
  maxSessions: number;
  idleSeconds: number;
  role?: string[];
  stdio?: true;
}

/** Adds `pilotage serve`. */
export function addServeCommand(program: Command): void {
  const httpOnly = ['port', 'host', 'allowHost', 'maxSessions', 'idleSeconds'];
  program
    .command('serve')
    .description('run an example MCP server, over Streamable HTTP at /mcp or on stdio')
    .addArgument(new Argument('[server]', 'which one').choices(Object.keys(SERVERS)).default('harborview'))
    .option('--port <number>', 'the port; 0 takes any free one', parsePort, DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on', DEFAULT_HOST)
    .option('--allow-host <name>', 'a further name to accept in Host and Origin; may be repeated', collect)
    .option('--max-sessions <number>', 'Sessions open at once', wholeNumber(1, 1e6), TRANSPORT_LIMITS.sessions)
    .option(
      '--idle-seconds <number>',
      'when a Session expires',
      wholeNumber(1, WEEK_IN_SECONDS),
      TRANSPORT_LIMITS.idleMs / 1000,
    )
    .option('--role <name>', 'a role for every caller, such as Logbook’s "auditor"; may be repeated', collect)
    .addOption(new Option('--stdio', 'serve one Session on standard input and output').conflicts(httpOnly))
    .action(serve);
}

async function serve(name: keyof typeof SERVERS, options: ServeOptions): Promise<void> {
  const definition = SERVERS[name];
  const session = { caller: { ...ANONYMOUS, roles: options.role ?? [] } };
  if (options.stdio) {
    closeOnSignal({ close: async () => void process.stdin.destroy() });
    return serveStdio(definition, session);
  }
  const server = await serveHttp(definition, {
    port: options.port,
    host: options.host,
    allowedHosts: options.allowHost,
    sessions: options.maxSessions,
    idleMs: options.idleSeconds * 1000,
    session,
  });
  closeOnSignal(server);
  console.log(`${definition.title ?? name} is at ${server.url} (Ctrl+C stops it)`);
}

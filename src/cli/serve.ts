import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import { TRANSPORT_LIMITS } from '../mcp/node/limits.ts';
import { DEFAULT_HOST, DEFAULT_PORT } from '../mcp/node/listen.ts';
import { readOrigin } from '../mcp/node/origin-guard.ts';
import { serveStdio } from '../mcp/node/stdio.ts';
import { harborview } from '../engines/harborview/index.ts';
import { logbook } from '../engines/logbook/index.ts';
import { durationMs } from '../protocol/duration.ts';
import { messageOf } from '../protocol/wording.ts';
import { DEFAULT_RETENTION } from '../server/retention.ts';
import { ANONYMOUS } from '../server/caller.ts';
import { sqlState } from '../server/store/postgres-pool.ts';
import type { Store } from '../server/store/store.ts';
import { UsageError } from './exit.ts';
import { collect, parsePort, wholeNumber } from './options.ts';
import { closeOnSignal } from './signals.ts';

const SERVERS = { harborview, logbook };
const WEEK_IN_SECONDS = 7 * 24 * 60 * 60;

interface ServeOptions {
  port: number;
  host: string;
  allowHost?: string[];
  allowOrigin?: string[];
  maxSessions: number;
  idleSeconds: number;
  role?: string[];
  stdio?: true;
  stateless?: true;
  store?: string;
  retention?: string;
  singleUser?: true;
}

/** Adds `pilotage serve`. */
export function addServeCommand(program: Command): void {
  const httpOnly = ['port', 'host', 'allowHost', 'allowOrigin', 'maxSessions', 'idleSeconds'];
  program
    .command('serve')
    .description('run an example MCP server, over Streamable HTTP at /mcp or on stdio')
    .addArgument(
      new Argument('[server]', 'the example server to run').choices(Object.keys(SERVERS)).default('harborview'),
    )
    .option('--port <number>', 'the port to listen on; 0 picks any free port', parsePort, DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on', DEFAULT_HOST)
    .option(
      '--allow-host <name>',
      'an extra host name to accept in the Host and Origin headers; may be repeated',
      collect,
    )
    .option('--allow-origin <origin>', 'an origin whose pages may call the server; may be repeated', collectOrigin)
    .option(
      '--max-sessions <number>',
      'the maximum number of open Sessions',
      wholeNumber(1, 1e6),
      TRANSPORT_LIMITS.sessions,
    )
    .option(
      '--idle-seconds <number>',
      'how long a Session can be idle before it expires',
      wholeNumber(1, WEEK_IN_SECONDS),
      TRANSPORT_LIMITS.idleMs / 1000,
    )
    .option('--role <name>', 'a role for every caller, such as Logbook’s "auditor"; may be repeated', collect)
    .option('--stateless', 'also serve MCP 2026-07-28, which has no Sessions')
    .option('--store <url>', 'keep Runs, idempotency keys and promoted programs in PostgreSQL: postgres://…')
    .option('--retention <duration>', `how long the store keeps a Run (default: ${DEFAULT_RETENTION})`, parseDuration)
    .option(
      '--single-user',
      'treat all clients as one user, so that their Sessions share the promoted programs in the store',
    )
    .addOption(new Option('--stdio', 'serve one Session on standard input and output').conflicts(httpOnly))
    .action(serve);
}

function collectOrigin(text: string, earlier?: string[]): string[] {
  try {
    return collect(readOrigin(text), earlier);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

function parseDuration(text: string): string {
  if (durationMs(text) > 0) return text;
  throw new InvalidArgumentError('Give an ISO 8601 duration, such as PT1H or P7D.');
}

/** Connects to the database now, so that a wrong address stops the command. No message repeats the password. */
async function openStore(address: string): Promise<Store> {
  if (!/^postgres(ql)?:\/\//.test(address)) {
    throw new UsageError('--store needs a PostgreSQL address, as in postgres://user@localhost/database.');
  }
  const { default: pg } = await import('pg').catch(() => {
    throw new UsageError(
      '--store needs the package "pg". Run "npm install pg" in your project, or "npm install --global pg" if you installed this command globally.',
    );
  });
  const { postgresStore } = await import('../server/store/postgres.ts');
  const pool = new pg.Pool({ connectionString: address, allowExitOnIdle: true });
  const store = postgresStore(pool);
  try {
    await store.prepare();
    return store;
  } catch (error) {
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error).replace(/\.$/, '');
    const advice =
      sqlState(error) === undefined ? ' Check that the address is right and that the database is running.' : '';
    throw new UsageError(`Cannot use the database given in --store: ${cause}.${advice}`);
  }
}

async function serve(name: keyof typeof SERVERS, options: ServeOptions): Promise<void> {
  const definition = SERVERS[name];
  const { stateless, retention, singleUser } = options;
  if (retention && options.store === undefined)
    throw new UsageError('--retention sets how long a store keeps a Run, so it needs a store. Add --store.');
  if (singleUser && options.store === undefined)
    throw new UsageError('--single-user lets Sessions share the data in a store, so it needs a store. Add --store.');
  const store = options.store === undefined ? undefined : await openStore(options.store);
  const session = { caller: { ...ANONYMOUS, roles: options.role ?? [] }, store, retention, singleUser };
  if (options.stdio) {
    closeOnSignal({ close: async () => void process.stdin.destroy() });
    return serveStdio(definition, { ...session, stateless });
  }
  const { serveHttp } = await import('../mcp/node/http.ts');
  const server = await serveHttp(definition, {
    port: options.port,
    host: options.host,
    allowedHosts: options.allowHost,
    allowedOrigins: options.allowOrigin,
    stateless,
    sessions: options.maxSessions,
    idleMs: options.idleSeconds * 1000,
    session,
  });
  closeOnSignal(server);
  console.log(`${definition.title ?? name} is at ${server.url} (Ctrl+C stops it)`);
}

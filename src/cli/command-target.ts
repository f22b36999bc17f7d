import { constants } from 'node:os';
import type { Binding, ServerTarget, Trouble } from '../conformance/index.ts';
import { WireError, type Carrier, type Era } from '../mcp/index.ts';
import { ServerProcess } from '../mcp/node/server-process.ts';
import { count } from '../protocol/wording.ts';

const MOST_QUOTED = 200;
/** A shorter value could be an ordinary word of an answer, such as a role, which hiding it would damage. */
const SHORTEST_HIDDEN = 12;

/** A stdio server, and how to test it. */
export interface CommandOptions {
  readonly name: string;
  readonly command: string;
  readonly args: readonly string[];
  readonly binding?: Binding;
  /** How the command is started for a second caller. */
  readonly other?: Binding['otherProcess'];
  readonly timeoutMs: number;
  readonly era?: Era;
}

/** Makes a target of a command. On stdio a Session is the life of a process (III 8.1), so each gets its own. */
export function commandTarget({ name, command, args, binding, other, timeoutMs, era }: CommandOptions): ServerTarget {
  const running = new Set<ServerProcess>();
  const strays = { lines: 0, first: '' };
  const deaths: string[] = [];
  // Each process leads a group of its own, which a terminal's Ctrl+C does not reach.
  process.on('exit', () => running.forEach((server) => server.signal('SIGKILL')));
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));

  function onStray(line: string): void {
    if (strays.lines++ === 0) strays.first = line.slice(0, MOST_QUOTED);
  }

  function start({ args: more = [], env }: NonNullable<Binding['otherProcess']>): Carrier {
    const server = new ServerProcess(command, [...args, ...more], { env, timeoutMs, onStray });
    const { carrier } = server;
    running.add(server);
    return {
      ...carrier,
      exchange: (...request) =>
        carrier.exchange(...request).catch((error: unknown) => {
          throw server.ending === undefined ? error : new WireError(server.ending);
        }),
      async close() {
        if (running.has(server) && server.ending !== undefined) deaths.push(server.ending);
        await carrier.close();
        running.delete(server);
      },
    };
  }

  function troubles(): Trouble[] {
    const texts = [
      strays.lines > 0 &&
        `${name} wrote ${count(strays.lines, 'line')} of text to its standard output, where MCP allows only JSON-RPC messages. The first was ${JSON.stringify(strays.first)}. Write logs to standard error.`,
      deaths.length > 0 &&
        `The process of ${name} ended in the middle of ${count(deaths.length, 'Session')}. ${deaths[0]}`,
    ];
    return texts.flatMap((text) => (text ? [{ text, failsRun: true }] : []));
  }

  return {
    name,
    binding,
    era,
    connect: () => start({}),
    ...(other && { connectAsOther: () => start(other) }),
    isAnonymous: true,
    hasProcessPerSession: true,
    troubles,
    secrets: Object.values(other?.env ?? {}).filter((value) => value.length >= SHORTEST_HIDDEN),
  };
}

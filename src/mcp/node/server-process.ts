import { spawn, type ChildProcessByStdio } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { parseMessage, portCarrier, REPLY_LIMITS, tooLarge, type Carrier } from '../client/carrier.ts';
import { tapPort, type Tap } from '../port.ts';
import { readLines } from './read-lines.ts';

const ANSWER_MS = 60_000;
/** How long a server gets to end by itself, and then again after SIGTERM. */
const GRACE_MS = 2000;
/** A command such as npx starts the real server as its child, so the whole group is signalled. Windows has no groups. */
const HAS_GROUPS = process.platform !== 'win32';

export interface ProcessOptions {
  readonly tap?: Tap;
  /** Laid over this process's own environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** How long to wait for each answer. */
  readonly timeoutMs?: number;
  /** Hears each line of its standard output that is no message. The default says so on standard error. */
  onStray?(line: string): void;
}

function warnOfStray(line: string): void {
  console.error(
    `The server wrote a line that is not JSON-RPC to its standard output: ${JSON.stringify(line.slice(0, 200))}`,
  );
}

/** One process of a stdio server. */
export class ServerProcess {
  readonly child: ChildProcessByStdio<Writable, Readable, null>;
  readonly carrier: Carrier;
  /** Why it no longer answers, once that is so. */
  ending: string | undefined;
  readonly #closed: Promise<true>;

  constructor(command: string, args: readonly string[], options: ProcessOptions = {}) {
    const { tap, timeoutMs = ANSWER_MS, onStray } = options;
    const env = { ...process.env, ...options.env };
    // A line is parsed twice only for someone who has to know of every stray one.
    const isMessage = (line: string): boolean => (onStray ? parseMessage(line) !== undefined : line.startsWith('{'));
    const child = spawn(command, args, { env, stdio: ['pipe', 'pipe', 'inherit'], detached: HAS_GROUPS });
    this.child = child;
    this.#closed = new Promise((resolve) => child.on('close', () => resolve(true)));
    // A write to a process that has ended fails, which its ending already says.
    child.stdin.on('error', () => undefined);
    const listen = (onText: (text: string) => void, onClose?: () => void): void => {
      const end = (reason: string): void => {
        this.ending ??= reason;
        onClose?.();
      };
      readLines(child.stdout, REPLY_LIMITS.bytes, (line) => {
        if (line === undefined) end(tooLarge(REPLY_LIMITS.bytes).message);
        else if (isMessage(line)) onText(line);
        else (onStray ?? warnOfStray)(line);
      });
      child.on('error', ({ message }) => end(`The server’s process could not be started: ${message}.`));
      child.on('close', (status, signal) =>
        end(
          `The server’s process ended with ${signal ?? `status ${status}`}. Look for the cause in its standard error output.`,
        ),
      );
    };
    const send = (text: string): unknown => child.stdin.write(`${text.replace(/[\r\n]/g, ' ')}\n`);
    const port = { send, listen, close: () => this.#stop() };
    this.carrier = portCarrier(tap ? tapPort(port, tap) : port, timeoutMs);
  }

  /** Sends a signal to the process, and to all that it has started. */
  signal(name: NodeJS.Signals): void {
    const { pid = 0 } = this.child;
    try {
      if (pid > 0) process.kill(HAS_GROUPS ? -pid : pid, name);
    } catch {
      // All of them have ended already.
    }
  }

  /** Ends it as MCP says: by closing its input, and with signals only if that does not do. */
  async #stop(): Promise<void> {
    this.child.stdin.end();
    for (const name of ['SIGTERM', 'SIGKILL'] as const) {
      if (await Promise.race([this.#closed, delay(GRACE_MS, false, { ref: false })])) return;
      this.signal(name);
    }
    this.child.stdout.destroy();
  }
}

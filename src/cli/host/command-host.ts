import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { REPLY_LIMITS } from '../../mcp/index.ts';
import { readLines } from '../../mcp/node/read-lines.ts';
import { isObject, nestsDeeperThan, parseJson, type JsonObject } from '../../protocol/json.ts';
import { Stage } from '../../conformance/judging/stage.ts';
import { plain } from '../../conformance/reporters/text.ts';
import { UnreachableError } from '../../conformance/survey.ts';
import type { HostTarget } from '../../conformance/targets.ts';
import { listenFor } from './port-listener.ts';

/** A command such as npx starts the real Host as its child, so the whole group is signalled. Windows has no groups. */
const HAS_GROUPS = process.platform !== 'win32';
/** How long a Host gets to end by itself once its input has ended. */
const GRACE_MS = 300;
const STDERR = { kept: 8000, shown: 600 };
const ONLY_LINES =
  'The Host may print only {"ask": …} and {"result": …} lines on standard output. Print everything else on standard error.';

export interface HostCommand {
  readonly name: string;
  readonly command: string;
  readonly args: readonly string[];
  /** How long a call may take. The first call of a process gets twice that, since the process has to start. */
  readonly timeoutMs: number;
}

/** One process of a Host, which takes the Model's calls as lines of JSON. */
class HostProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #options: HostCommand;
  readonly #closed: Promise<unknown>;
  #call: { resolve(result: unknown): void; reject(error: Error): void } | undefined;
  #failure: Error | undefined;
  #stderr = '';
  #hasAnswered = false;

  constructor(options: HostCommand, url: string, approve: (shown: unknown) => boolean) {
    this.#options = options;
    const child = (this.#child = spawn(options.command, [...options.args, url], { detached: HAS_GROUPS }));
    process.once('exit', this.#kill);
    this.#closed = new Promise((resolve) => child.on('close', resolve));
    // A write to a process that has ended fails, which its ending already says.
    child.stdin.on('error', () => undefined);
    child.stderr.setEncoding('utf8').on('data', (text) => (this.#stderr = (this.#stderr + text).slice(-STDERR.kept)));
    child.on('error', ({ message }) =>
      this.#giveUp(`It could not be started: ${message}. Check the command after "--".`),
    );
    child.on('close', (status, signal) =>
      this.#fail(new Error(`It ended with ${signal ?? `status ${status}`} before it gave a result.${this.#lastWords}`)),
    );
    readLines(child.stdout, REPLY_LIMITS.bytes, (line) => {
      const message = line === undefined ? undefined : parseJson(line);
      if (!isObject(message) || 'ask' in message === 'result' in message) {
        const shown = line === undefined ? 'a line of over 64 MiB' : JSON.stringify(line.slice(0, 200));
        this.#giveUp(`It printed ${shown}. ${ONLY_LINES}`);
      } else if (nestsDeeperThan(message, REPLY_LIMITS.depth)) {
        this.#giveUp(`It printed JSON that is nested over ${REPLY_LIMITS.depth} levels deep. Print a flatter value.`);
      } else if (!this.#call)
        this.#giveUp(
          'The Host printed a line while no call was in progress. Print exactly one {"result": …} line for each call, as its last line.',
        );
      else if ('ask' in message) this.#send({ approve: approve(message.ask) });
      else this.#call.resolve(message.result);
    });
  }

  async dispatch(tool: string, args: JsonObject): Promise<unknown> {
    if (this.#failure) throw this.#failure;
    const ms = this.#options.timeoutMs * (this.#hasAnswered ? 1 : 2);
    const advice = 'Check that it flushes its output after each line, or raise --timeout.';
    const late = `It gave no {"result": …} for a call of ${tool} within ${ms / 1000} seconds. ${advice}`;
    const timer = setTimeout(() => this.#giveUp(late + this.#lastWords), ms);
    try {
      return await new Promise((resolve, reject) => {
        const end = (result: unknown): void => {
          [this.#call, this.#hasAnswered] = [undefined, true];
          resolve(result);
        };
        this.#call = { resolve: end, reject };
        this.#send({ tool, arguments: args });
      });
    } finally {
      clearTimeout(timer);
    }
  }

  async close(): Promise<void> {
    this.#child.stdin.end();
    await Promise.race([this.#closed, delay(GRACE_MS)]);
    this.#kill();
    process.off('exit', this.#kill);
  }

  readonly #kill = (): void => {
    const { pid = 0 } = this.#child;
    try {
      if (pid > 0) process.kill(HAS_GROUPS ? -pid : pid, 'SIGKILL');
    } catch {
      // All of them have ended already.
    }
  };

  get #lastWords(): string {
    // Node and Java print the frames of a stack after its message, which they would push out of sight.
    const lines = this.#stderr.split('\n').filter((line) => !/^\s+at /.test(line));
    const text = lines.join(' ').trim().replace(/\s+/g, ' ').slice(-STDERR.shown);
    return text && ` Its standard error ends with: ${plain(text)}`;
  }

  #send(line: JsonObject): void {
    this.#child.stdin.write(`${JSON.stringify(line)}\n`);
  }

  #fail(error: Error): void {
    this.#failure ??= error;
    this.#call?.reject(this.#failure);
  }

  /** Ends the whole run, since a command that does not keep to the lines cannot be judged. */
  #giveUp(reason: string): void {
    this.#fail(new UnreachableError(this.#options, reason));
  }
}

/** Makes a target of a command, once it has shown that it takes a call to its server. */
export async function commandHost(options: HostCommand): Promise<HostTarget> {
  const target: HostTarget = {
    name: options.name,
    isProcess: true,
    async connect(port, approve) {
      const server = await listenFor(port);
      const host = new HostProcess(options, server.url, approve);
      return { dispatch: (tool, args) => host.dispatch(tool, args), close: () => host.close().then(server.close) };
    },
  };
  const stage = new Stage(target);
  try {
    const scene = await stage.open();
    await scene.run();
    if (scene.stopped !== undefined) throw new UnreachableError(target, scene.stopped);
    if (scene.calls('execute').length > 0) return target;
    const fault =
      scene.heard.length === 0
        ? 'The Host sent nothing to the test server. The Host must connect to the URL that it receives as its last argument.'
        : 'The Host was asked to run a valid, safe program, but did not send the program to the server. Every approval that the Host asked for was given.';
    throw new UnreachableError(target, fault);
  } finally {
    await stage.close();
  }
}

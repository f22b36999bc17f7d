import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { isObject, type JsonObject } from '../../protocol/json.ts';
import { parseMessage, portCarrier, REPLY_LIMITS, tooLarge, WireError, type Carrier } from '../client/carrier.ts';
import { CANCELLED, paramsOf, statelessRevision } from '../revisions.ts';
import { refuse, UNKNOWN_SESSION, whenLeft, type HttpReply } from './http-reply.ts';
import type { Relay } from './relay.ts';
import { readLines } from './stdio.ts';

/** How many processes of the server run at once. One more ends the one that has been unused longest. */
const MOST_PROCESSES = 8;
const ANSWER_MS = 60_000;
const GRACE_MS = 2000;
/** The key of the process that serves all that belongs to no Session. */
const SHARED = Symbol();

/** One process of a stdio server. */
class ServerProcess {
  readonly child: ChildProcessByStdio<Writable, Readable, null>;
  readonly carrier: Carrier;
  /** Why it no longer answers, once that is so. */
  ending: string | undefined;
  readonly #turns = new Map<unknown, Promise<unknown>>();

  constructor(command: string, args: readonly string[]) {
    const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.child = child;
    // A write to a process that has ended fails, which its ending already says.
    child.stdin.on('error', () => undefined);
    const listen = (onText: (text: string) => void, onClose?: () => void): void => {
      const end = (reason: string): void => {
        this.ending ??= reason;
        onClose?.();
      };
      readLines(child.stdout, REPLY_LIMITS.bytes, (line) => {
        if (line === undefined) end(tooLarge(REPLY_LIMITS.bytes).message);
        else if (line.startsWith('{')) onText(line);
        else console.error(`Not JSON-RPC, on the server's standard output: ${JSON.stringify(line.slice(0, 200))}`);
      });
      child.on('error', ({ message }) => end(`It could not be started: ${message}.`));
      child.on('close', (status, signal) => end(`It ended with ${signal ?? `status ${status}`}. See its terminal.`));
    };
    const send = (text: string): unknown => child.stdin.write(`${text.replace(/[\r\n]/g, ' ')}\n`);
    this.carrier = portCarrier({ send, listen, close: () => this.#stop() }, ANSWER_MS);
  }

  /** Sends a text unchanged. Two pages may use one id at once, so requests with the same id take turns. */
  async exchange(text: string, request: JsonObject | undefined): Promise<JsonObject> {
    const send = (): Promise<JsonObject> => this.carrier.exchange(text, request);
    const turn = this.#turns.get(request?.id)?.then(send, send) ?? send();
    this.#turns.set(request?.id, turn);
    try {
      return await turn;
    } catch (error) {
      throw this.ending === undefined ? error : new WireError(this.ending);
    } finally {
      if (this.#turns.get(request?.id) === turn) this.#turns.delete(request?.id);
    }
  }

  #stop(): void {
    this.child.stdin.end();
    this.child.kill();
    setTimeout(() => {
      this.child.kill('SIGKILL');
      this.child.stdout.destroy();
    }, GRACE_MS).unref();
  }
}

/**
 * Relays to a stdio server. A Session is the life of a process (III 8.1), so each `initialize` starts the command anew,
 * with whatever has been edited since. It rejects if the command cannot be started at all.
 */
export async function stdioRelay(command: string, args: readonly string[]): Promise<Relay> {
  /** By Session id, the most recently used last. */
  const processes = new Map<unknown, ServerProcess>();
  const trial = new ServerProcess(command, args);
  await once(trial.child, 'spawn');
  await trial.carrier.close();

  function stop(key: unknown): void {
    void processes.get(key)?.carrier.close();
    processes.delete(key);
  }

  function use(key: unknown, process = new ServerProcess(command, args)): ServerProcess {
    processes.delete(key);
    processes.set(key, process);
    if (processes.size > MOST_PROCESSES) stop(processes.keys().next().value);
    return process;
  }

  async function open(text: string, initialize: JsonObject): Promise<HttpReply> {
    const id = crypto.randomUUID();
    let body: JsonObject | undefined;
    try {
      body = await use(id).exchange(text, initialize);
      return { status: 200, body, headers: 'result' in body ? { 'mcp-session-id': id } : {} };
    } finally {
      if (!body?.result) stop(id);
      // A server that has no Sessions is started anew by this attempt to connect, too.
      if (body?.error) stop(SHARED);
    }
  }

  return {
    async pass({ method, headers }, text, response) {
      const message = parseMessage(text);
      const request = message && 'method' in message && isId(message.id) ? message : undefined;
      if (request?.method === 'initialize') return open(text, request);
      const key = headers['mcp-session-id'] ?? SHARED;
      if (processes.get(key)?.ending !== undefined) stop(key);
      if (key !== SHARED && !processes.has(key))
        return refuse(404, UNKNOWN_SESSION, isId(request?.id) ? request.id : undefined);
      if (method === 'DELETE') {
        if (key !== SHARED) stop(key);
        return { status: 204 };
      }
      const process = use(key, processes.get(key));
      if (message && ('method' in message ? !('id' in message) : 'result' in message || isObject(message.error))) {
        await process.carrier.notify(text);
        return { status: 202 };
      }
      if (request && statelessRevision(request)) {
        const params = { requestId: request.id, _meta: paramsOf(request)._meta };
        const cancel = JSON.stringify({ jsonrpc: '2.0', method: CANCELLED, params });
        whenLeft(response).addEventListener('abort', () => void process.carrier.notify(cancel));
      }
      return { status: 200, body: await process.exchange(text, request) };
    },
    close: () => [...processes.keys()].forEach(stop),
  };
}

function isId(id: unknown): id is string | number {
  return typeof id === 'string' || typeof id === 'number';
}

import { once } from 'node:events';
import { isObject, type JsonObject } from '../../protocol/json.ts';
import { parseMessage, WireError } from '../client/carrier.ts';
import { CANCELLED, paramsOf, statelessRevision } from '../revisions.ts';
import { refuse, UNKNOWN_SESSION, whenLeft, WRONG_METHOD, type HttpReply } from './http-reply.ts';
import type { Relay } from './relay.ts';
import { ServerProcess } from './server-process.ts';

/** How many processes of the server run at once. One more ends the one that has been unused longest. */
const MOST_PROCESSES = 8;
/** The key of the process that serves all that belongs to no Session. */
const SHARED = Symbol();

/** A process that pages share. */
class RelayedProcess extends ServerProcess {
  readonly #turns = new Map<unknown, Promise<unknown>>();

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
}

/**
 * Relays to a stdio server. A Session is the life of a process (III 8.1), so each `initialize` starts the command anew,
 * with whatever has been edited since. It rejects if the command cannot be started at all.
 */
export async function stdioRelay(command: string, args: readonly string[]): Promise<Relay> {
  /** By Session id, the most recently used last. */
  const processes = new Map<unknown, RelayedProcess>();
  const trial = new ServerProcess(command, args);
  await once(trial.child, 'spawn');
  trial.signal('SIGKILL');

  const stopping = new Set<Promise<unknown>>();
  function stop(key: unknown): void {
    const stopped = processes.get(key)?.carrier.close();
    processes.delete(key);
    if (!stopped) return;
    stopping.add(stopped);
    void stopped.then(() => stopping.delete(stopped));
  }

  function use(key: unknown, process = new RelayedProcess(command, args)): RelayedProcess {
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
      if (method === 'GET') return WRONG_METHOD;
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
    async close() {
      [...processes.keys()].forEach(stop);
      await Promise.all(stopping);
    },
  };
}

function isId(id: unknown): id is string | number {
  return typeof id === 'string' || typeof id === 'number';
}

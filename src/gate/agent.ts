import { isObject, type JsonObject } from '../protocol/json.ts';
import { CANCELLED, META, paramsOf, statelessRevision } from '../mcp/revisions.ts';

/** Writes a message to the agent's host. */
export type Send = (message: JsonObject) => void;

/** One request of the agent's host, while it is being answered. */
export interface AgentRequest {
  readonly id: unknown;
  readonly method: string;
  readonly params: JsonObject;
  readonly isStateless: boolean;
  /** What the host can do, from its handshake or from this request. */
  readonly capabilities: JsonObject;
  /** Aborts when the host cancels the request, or leaves. */
  readonly signal: AbortSignal;
  readonly agent: Agent;
  /** Sends what belongs to this request. It is absent if the host takes nothing but the response. */
  readonly send: Send | undefined;
}

/** The half of a JSON-RPC response that follows its id. */
export type Answering = (request: AgentRequest) => Promise<JsonObject>;

/** One connection of the agent's host: on stdio, in one HTTP Session, or for one stateless HTTP request. */
export class Agent {
  /** Sends what belongs to no request. It is set only in a Session, and while there is a stream for that. */
  send: Send | undefined;
  hasSession = false;
  readonly #answer: Answering;
  readonly #open = new Map<AbortController, unknown>();
  readonly #asked = new Map<unknown, (response: JsonObject) => void>();
  #capabilities: JsonObject = {};

  constructor(answer: Answering) {
    this.#answer = answer;
  }

  /** Takes a message, and gives the response if it is a request that is not cancelled. `left` aborts if nobody waits. */
  async receive(message: JsonObject, send: Send | undefined, left?: AbortSignal): Promise<JsonObject | undefined> {
    const { id, method } = message;
    const params = paramsOf(message);
    if (typeof method !== 'string') return void this.#asked.get(id)?.(message);
    if (method === CANCELLED) for (const [abort, open] of this.#open) if (open === params.requestId) abort.abort();
    if (id === undefined) return undefined;
    if (method === 'initialize') [this.hasSession, this.#capabilities] = [true, objectOr(params.capabilities)];

    const abort = new AbortController();
    const cancel = (): void => abort.abort();
    if (left?.aborted) cancel();
    left?.addEventListener('abort', cancel);
    this.#open.set(abort, id);
    const isStateless = statelessRevision(message) !== undefined;
    const capabilities = isStateless ? objectOr(objectOr(params._meta)[META.clientCapabilities]) : this.#capabilities;
    const { signal } = abort;
    const body = await this.#answer({ id, method, params, isStateless, capabilities, signal, agent: this, send });
    this.#open.delete(abort);
    left?.removeEventListener('abort', cancel);
    return signal.aborted ? undefined : { jsonrpc: '2.0', id, ...body };
  }

  /** Sends the host a request, and gives its response. Once `signal` aborts, it is withdrawn, and no answer counts. */
  ask(method: string, params: JsonObject, send: Send, signal: AbortSignal): Promise<JsonObject | undefined> {
    const id = `gate-${crypto.randomUUID()}`;
    return new Promise((resolve) => {
      const settle = (response?: JsonObject): void => {
        this.#asked.delete(id);
        signal.removeEventListener('abort', withdraw);
        resolve(response);
      };
      const withdraw = (): void => {
        send({ jsonrpc: '2.0', method: CANCELLED, params: { requestId: id } });
        settle();
      };
      if (signal.aborted) return settle();
      signal.addEventListener('abort', withdraw);
      this.#asked.set(id, settle);
      send({ jsonrpc: '2.0', id, method, params });
    });
  }

  /** Cancels every request. */
  close(): void {
    this.send = undefined;
    for (const abort of this.#open.keys()) abort.abort();
  }
}

export const objectOr = (value: unknown): JsonObject => (isObject(value) ? value : {});

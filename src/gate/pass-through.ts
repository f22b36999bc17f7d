// What the gate does not look into: requests on their way to the server, and all that the server sends unasked.
import type { Carrier } from '../mcp/client/carrier.ts';
import { CARRIER_CODES, paramsOf } from '../mcp/revisions.ts';
import { isArray, type JsonObject } from '../protocol/json.ts';
import { keepLiterals } from '../protocol/numbers.ts';
import { LONGEST_DELAY_MS } from '../protocol/options.ts';
import { objectOr, type Agent, type AgentRequest } from './agent.ts';
import type { Upstream } from './upstream.ts';

const MCP_META = /^io\.modelcontextprotocol\/(protocolVersion|clientCapabilities|clientInfo|logLevel|subscriptionId)$/;
const SUBSCRIPTION_ID = 'io.modelcontextprotocol/subscriptionId';
const LOG_LEVEL = 'io.modelcontextprotocol/logLevel';
const UPDATED = 'notifications/resources/updated';

/** The notifications that a stateless client gets only if it listens for them, by the name under which it asks. */
const LIST_CHANGES = new Map(
  ['tools', 'prompts', 'resources'].map((list) => [`notifications/${list}/list_changed`, `${list}ListChanged`]),
);

function withMeta(params: JsonObject, meta: JsonObject): JsonObject {
  return keepLiterals(params, { ...params, _meta: Object.keys(meta).length > 0 ? meta : undefined });
}

/** Leaves out what belongs to one hop of the stateless revision. */
const ownMeta = ({ _meta }: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(objectOr(_meta)).filter(([key]) => !MCP_META.test(key)));

export class PassThrough {
  /** The connections that have a Session, and so hear notifications unasked. */
  readonly agents = new Set<Agent>();
  /** The requests that the server is working on, by the progress token that it knows them by. */
  readonly #open = new Map<string, AgentRequest>();
  readonly #listening = new Map<AgentRequest, JsonObject>();
  #count = 0;

  constructor(carrier: Carrier) {
    carrier.onNotification?.((message) => this.notify(message));
    carrier.onRequest?.((request) => this.#askAgent(request));
  }

  /** Sends a request as it is, and gives its result. With `session`, it is sent in that Session or not at all. */
  async forward({ connection, era }: Upstream, request: AgentRequest, session?: number): Promise<JsonObject> {
    const { method, params, signal, isStateless } = request;
    const meta = isStateless && era === 'stateless' ? objectOr(params._meta) : ownMeta(params);
    // Two hosts may have chosen the same token.
    const progressToken = `gate-${++this.#count}`;
    const sent = withMeta(params, { ...meta, ...('progressToken' in meta && { progressToken }) });
    this.#open.set(progressToken, request);
    try {
      return await connection.request(method, sent, { session, signal, timeoutMs: LONGEST_DELAY_MS });
    } finally {
      this.#open.delete(progressToken);
    }
  }

  /** Serves `subscriptions/listen`, until the host ends it. */
  async listen({ connection, era }: Upstream, request: AgentRequest): Promise<JsonObject> {
    const { id, params, signal, send } = request;
    const asked = objectOr(params.notifications);
    const _meta = { [SUBSCRIPTION_ID]: id };
    send?.({
      jsonrpc: '2.0',
      method: 'notifications/subscriptions/acknowledged',
      params: { notifications: asked, _meta },
    });
    this.#listening.set(request, asked);
    const uris = isArray(asked.resourceSubscriptions) ? asked.resourceSubscriptions : [];
    const subscriptions =
      era === 'session'
        ? uris.map((uri) => connection.request('resources/subscribe', { uri }))
        : uris.slice(0, 1).map(() => subscribe(connection, { resourceSubscriptions: uris }, signal));
    void Promise.allSettled(subscriptions);
    if (send && !signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve));
    this.#listening.delete(request);
    return { _meta };
  }

  /** Has a stateless server tell of changes to its lists, which one with a Session does unasked. */
  follow({ connection, era }: Upstream): void {
    const all = Object.fromEntries(Array.from(LIST_CHANGES.values(), (name) => [name, true]));
    if (era === 'stateless') subscribe(connection, all).catch(() => undefined);
  }

  /** Hands a notification to whoever it is for. */
  notify(message: JsonObject): void {
    const [method, given] = [String(message.method), paramsOf(message)];
    const params = withMeta(given, ownMeta(given));
    if (/^notifications\/(cancelled|subscriptions\/)/.test(method)) return;
    if (method === 'notifications/progress') {
      const request = this.#open.get(String(params.progressToken));
      const { progressToken } = objectOr(request?.params._meta);
      return request?.send?.({ ...message, params: { ...params, progressToken } });
    }
    const open = [...this.#open.values()];
    for (const agent of this.agents) {
      const send = open.findLast((request) => request.agent === agent && !request.isStateless)?.send ?? agent.send;
      send?.({ ...message, ...('params' in message && { params }) });
    }
    for (const [{ id, send }, asked] of this.#listening) {
      const isWanted =
        method === UPDATED
          ? [asked.resourceSubscriptions].flat().includes(params.uri)
          : asked[LIST_CHANGES.get(method) ?? ''];
      if (isWanted) send?.({ ...message, params: withMeta(params, { ...ownMeta(params), [SUBSCRIPTION_ID]: id }) });
    }
    if (method !== 'notifications/message') return;
    for (const request of open) if (LOG_LEVEL in objectOr(request.params._meta)) request.send?.({ ...message, params });
  }

  /** Passes a server's own request, such as for sampling, to the host whose call it is working on. */
  async #askAgent(message: JsonObject): Promise<JsonObject> {
    const request = [...this.#open.values()].findLast(({ isStateless, send }) => !isStateless && send);
    const agent = request?.agent ?? [...this.agents].findLast(({ send }) => send);
    const send = request?.send ?? agent?.send;
    const signal = request?.signal ?? AbortSignal.timeout(60_000);
    const { result, error } =
      (send && (await agent?.ask(String(message.method), paramsOf(message), send, signal))) ?? {};
    if (result !== undefined) return { result };
    return {
      error: error ?? {
        code: CARRIER_CODES.noSuchMethod,
        message: 'No client that is connected to the gate can answer this request.',
      },
    };
  }
}

function subscribe(
  connection: Upstream['connection'],
  notifications: JsonObject,
  signal?: AbortSignal,
): Promise<unknown> {
  return connection.request('subscriptions/listen', { notifications }, { signal, timeoutMs: LONGEST_DELAY_MS });
}

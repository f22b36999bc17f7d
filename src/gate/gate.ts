import { setTimeout as delay } from 'node:timers/promises';
import { notSent } from '../host/answers.ts';
import { failureResult } from '../host/dispatch.ts';
import { SESSION_TRIES, showsStaleness } from '../host/known-server.ts';
import { Refusal, SessionEnded } from '../mcp/client/client.ts';
import {
  CARRIER_CODES,
  STATELESS_REVISION,
  stamped,
  statelessRevision,
  UNSUPPORTED_REVISION,
} from '../mcp/revisions.ts';
import { CarrierFault } from '../mcp/server/messages.ts';
import { MANIFEST_TOOL } from '../protocol/constants.ts';
import { isArray, isObject, type JsonObject } from '../protocol/json.ts';
import { valueAt } from '../protocol/pointer.ts';
import { quote } from '../protocol/suggest.ts';
import { messageOf } from '../protocol/wording.ts';
import { objectOr, type AgentRequest } from './agent.ts';
import { Approvals, type ApprovalOptions, type Elicit } from './approvals.ts';
import type { AgentCall } from './calls.ts';
import { gatedCall } from './gated-call.ts';
import { handshake } from './handshake.ts';
import { canElicit } from './question.ts';
import { Rounds } from './rounds.ts';
import { ServerLink, type LinkOptions } from './server-link.ts';
import type { Upstream } from './upstream.ts';

export interface GateOptions extends ApprovalOptions, LinkOptions {
  /** Hears of each call when its record is complete. */
  onCall(call: AgentCall): void;
}

/** Some hosts give a server one second from its start. So a handshake waits for a slow server no longer than this. */
const HANDSHAKE_MS = { fromStart: 750, atLeast: 150, later: 3000 };
const PROGRESS_MS = 5000;
const EMPTY_LISTS = new Map([
  ['resources/list', 'resources'],
  ['resources/templates/list', 'resourceTemplates'],
  ['prompts/list', 'prompts'],
]);

const NOT_OPEN =
  'That approval question is no longer open: it was already answered, or it timed out. This request ran nothing. Call the tool again to ask the user again.';

/** Stands between an agent's host and one server. An execute call goes through the Host, and all else passes. */
export class Gate {
  readonly approvals: Approvals;
  readonly link: ServerLink;
  readonly #options: GateOptions;
  readonly #rounds = new Rounds();
  #calls = 0;

  constructor(options: GateOptions) {
    this.#options = options;
    this.approvals = new Approvals(options, options.pages);
    this.link = new ServerLink(options);
  }

  /** Answers a request of the agent's host. It never rejects. */
  readonly answer = async (request: AgentRequest): Promise<JsonObject> => {
    try {
      const result = await this.#serve(request);
      if (request.isStateless) return { result: stamped(request.method, result) };
      if (result.resultType !== 'input_required') return { result };
      throw new CarrierFault(
        CARRIER_CODES.internal,
        `The server asks for more input, which only a client that speaks MCP ${STATELESS_REVISION} can give.`,
      );
    } catch (error) {
      const isAnswer = error instanceof Refusal || error instanceof CarrierFault;
      if (isAnswer)
        return { error: { code: error.code ?? CARRIER_CODES.internal, message: error.message, data: error.data } };
      const message = `The gate got no answer from its server, and has not sent the request again. ${messageOf(error)}`;
      if (!request.signal.aborted) this.link.complain(message);
      return { error: { code: CARRIER_CODES.internal, message } };
    }
  };

  /** Hears every message of the agent's host. Of its notifications, only the one about its roots concerns the server. */
  hear(message: JsonObject): void {
    if (message.method !== 'notifications/roots/list_changed') return;
    this.#options.carrier.notify(JSON.stringify({ jsonrpc: '2.0', method: message.method })).catch(() => undefined);
  }

  async #serve(request: AgentRequest): Promise<JsonObject> {
    const { method, isStateless } = request;
    const requested = statelessRevision(request);
    if (isStateless && requested !== STATELESS_REVISION) {
      throw new CarrierFault(
        UNSUPPORTED_REVISION,
        `The gate does not support that MCP protocol version. Use ${STATELESS_REVISION}, or send initialize.`,
        {
          supported: [STATELESS_REVISION],
          requested,
        },
      );
    }
    if (method === 'ping') return {};
    if (method === 'initialize' || method === 'server/discover') return this.#greet(request);
    const upstream = await this.#connect(request);
    if (method === 'tools/call') return this.#callTool(upstream, request);
    if (method === 'subscriptions/listen') return this.link.passThrough.listen(upstream, request);
    // Whatever the agent learns of the server's tools, the Host must know too.
    if (method === 'tools/list') upstream.expire();
    const list = EMPTY_LISTS.get(method);
    if (list && !objectOr(upstream.opening.capabilities)[method.replace(/\/.*/, '')]) return { [list]: [] };
    return this.link.passThrough.forward(upstream, request);
  }

  async #greet(request: AgentRequest): Promise<JsonObject> {
    if (request.method === 'initialize') this.link.passThrough.agents.add(request.agent);
    const left = HANDSHAKE_MS.fromStart - performance.now();
    const isStarting = left > -HANDSHAKE_MS.later;
    const patienceMs = isStarting ? Math.max(left, HANDSHAKE_MS.atLeast) : HANDSHAKE_MS.later;
    const connected = this.#connect(request).catch((error: unknown) => void this.link.complain(messageOf(error)));
    return handshake(request, await Promise.race([connected, delay(patienceMs, undefined, { ref: false })]));
  }

  /** A stateless host cannot be sent the server's own requests, so none of its capabilities is declared for good. */
  #connect({ capabilities, isStateless }: AgentRequest): Promise<Upstream> {
    return this.link.connect(isStateless ? {} : capabilities);
  }

  async #callTool(upstream: Upstream, request: AgentRequest): Promise<JsonObject> {
    if (Rounds.isAnswer(request)) return this.#rounds.resume(request) ?? failureResult(notSent(NOT_OPEN));
    const { name: tool, arguments: args = {} } = request.params;
    if (typeof tool !== 'string' || !isObject(args)) {
      throw new CarrierFault(
        CARRIER_CODES.invalidParams,
        'tools/call needs the name of a tool, and arguments that are an object.',
      );
    }
    const call: AgentCall = { number: ++this.#calls, tool, arguments: args, state: 'running' };
    const record = (elicit: Elicit | undefined, signal: AbortSignal): Promise<JsonObject> =>
      this.#record(upstream, call, signal, () => this.#carryOut(upstream, call, request, elicit, signal));
    const { agent, capabilities, isStateless, send, signal } = request;
    if (!canElicit(capabilities)) return record(undefined, signal);
    if (isStateless) return this.#rounds.start(request, record);
    return record(
      send && (async (form, ended) => (await agent.ask('elicitation/create', form, send, ended))?.result),
      signal,
    );
  }

  async #carryOut(
    upstream: Upstream,
    call: AgentCall,
    request: AgentRequest,
    elicit: Elicit | undefined,
    signal: AbortSignal,
  ): Promise<JsonObject> {
    const { host, connection } = upstream;
    if (call.tool === MANIFEST_TOOL) upstream.expire();
    for (let tries = 1; ; tries++) {
      const session = connection.session();
      const kind = await host.kindOf(call.tool);
      this.link.showTools(upstream);
      if (typeof kind !== 'string') throw new Error(kind.message);
      if (kind === 'unlisted')
        throw new CarrierFault(CARRIER_CODES.invalidParams, `The server lists no tool ${quote(call.tool)}.`);
      if (kind === 'execute') {
        const onChange = (): void => this.#options.pages.showCall(call);
        const running = gatedCall(call, { host, approvals: this.approvals, elicit, signal, onChange });
        return request.isStateless && elicit ? running : withProgress(request, running);
      }
      try {
        const result = await this.link.passThrough.forward(upstream, request, session);
        if (showsStaleness(valueAt(result, '/structuredContent/error/kind'), call.arguments)) upstream.expire();
        return result;
      } catch (error) {
        // In another Session the same name may belong to an execute tool.
        if (!(error instanceof SessionEnded) || tries === SESSION_TRIES) throw error;
      }
    }
  }

  /** Shows a call on the page from its start to its end. */
  async #record(
    upstream: Upstream,
    call: AgentCall,
    signal: AbortSignal,
    work: () => Promise<JsonObject>,
  ): Promise<JsonObject> {
    const { pages, onCall } = this.#options;
    pages.showCall(call);
    try {
      const result = await work();
      const texts = (isArray(result.content) ? result.content : []).flatMap((block) => valueAt(block, '/text') ?? []);
      const value = result.structuredContent;
      call.answer = {
        isError: result.isError === true,
        ...(value === undefined ? { text: texts.join('\n') } : { value }),
      };
      const news = this.link.newsAfterCall(upstream, call.answer.isError);
      return news && isArray(result.content)
        ? { ...result, content: [...result.content, { type: 'text', text: news }] }
        : result;
    } catch (error) {
      call.answer = { isError: true, text: messageOf(error) };
      throw error;
    } finally {
      call.state = signal.aborted ? 'cancelled' : 'answered';
      pages.showCall(call);
      const listed = upstream.host.tools.find(({ name }) => name === call.tool);
      const mayHaveChanged = call.attempts?.length !== 0 && valueAt(listed, '/annotations/readOnlyHint') !== true;
      void (mayHaveChanged ? this.link.readWorld(upstream) : Promise.resolve()).then((world) => {
        if (world !== undefined) pages.showCall(Object.assign(call, { world }));
        onCall(call);
      });
    }
  }
}

/** Some hosts wait longer for a call that reports progress, which gives a person time to answer. */
function withProgress<Result>({ params, send }: AgentRequest, work: Promise<Result>): Promise<Result> {
  const { progressToken } = objectOr(params._meta);
  if (progressToken === undefined) return work;
  let progress = 0;
  const timer = setInterval(() => {
    send?.({ jsonrpc: '2.0', method: 'notifications/progress', params: { progressToken, progress: ++progress } });
  }, PROGRESS_MS);
  return work.finally(() => clearInterval(timer));
}

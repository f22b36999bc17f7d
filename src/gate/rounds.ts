// In MCP 2026-07-28 a server cannot send a request. It answers `input_required`, and the client calls again with the
// user's answer. So one call of the agent may take several requests, and its Run waits in the gate between them.
import { canonicalJson, type JsonObject } from '../protocol/json.ts';
import { objectOr, type AgentRequest } from './agent.ts';
import type { Elicit } from './approvals.ts';

const QUESTION = 'approval';
/** Starts each `requestState` of the gate's own, so that those of the server's tools can pass through. */
const OURS = 'pilotage-gate:';

/** Does a call. `signal` aborts if the host gives up on whichever request is then carrying it. */
type Work = (elicit: Elicit, signal: AbortSignal) => Promise<JsonObject>;

const callOf = ({ params }: AgentRequest): string => canonicalJson([params.name, params.arguments ?? {}]);

/** The calls that wait for their next request. The state that a client holds is a random name, so it cannot be altered. */
export class Rounds {
  readonly #waiting = new Map<unknown, { call: string; resume(request: AgentRequest): Promise<JsonObject> }>();

  /** Gives the result of a call's first request: its own, or else a question. */
  start(first: AgentRequest, work: Work): Promise<JsonObject> {
    const cancelled = new AbortController();
    const cancel = (): void => cancelled.abort();
    let respond: (result: JsonObject | Promise<JsonObject>) => void;

    const carry = ({ signal }: AgentRequest): Promise<JsonObject> => {
      if (signal.aborted) cancel();
      signal.addEventListener('abort', cancel);
      return new Promise<JsonObject>((resolve) => (respond = resolve)).finally(() =>
        signal.removeEventListener('abort', cancel),
      );
    };

    const elicit: Elicit = (form, signal) =>
      new Promise((resolve) => {
        if (signal.aborted) return resolve(undefined);
        const requestState = OURS + crypto.randomUUID();
        signal.addEventListener('abort', () => resolve(void this.#waiting.delete(requestState)));
        this.#waiting.set(requestState, {
          call: callOf(first),
          resume(request) {
            const result = carry(request);
            resolve(objectOr(request.params.inputResponses)[QUESTION]);
            return result;
          },
        });
        const inputRequests = { [QUESTION]: { method: 'elicitation/create', params: { mode: 'form', ...form } } };
        respond({ resultType: 'input_required', inputRequests, requestState });
      });

    const result = carry(first);
    const done = work(elicit, cancelled.signal);
    const finish = (): void => respond(done);
    done.then(finish, finish);
    return result;
  }

  /** Tells a request that answers a question of the gate's. */
  static isAnswer({ params: { requestState } }: AgentRequest): boolean {
    return typeof requestState === 'string' && requestState.startsWith(OURS);
  }

  /** Goes on with a call. A state serves once, and only for the call that it was given to. */
  resume(request: AgentRequest): Promise<JsonObject> | undefined {
    const waiting = this.#waiting.get(request.params.requestState);
    if (waiting?.call !== callOf(request)) return undefined;
    this.#waiting.delete(request.params.requestState);
    return waiting.resume(request);
  }
}

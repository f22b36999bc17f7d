import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCRequest, MessageExtraInfo } from '@modelcontextprotocol/sdk/types.js';
import type { JsonObject } from '../../protocol/json.ts';
import { CANCELLED, paramsOf } from '../revisions.ts';

/** The half of a JSON-RPC response that follows its id. */
export type ResponseBody = { result: JsonObject } | { error: { code: number; message: string; data?: unknown } };

/** A request on its way to an SDK server. */
export interface Incoming {
  readonly request: JSONRPCRequest;
  readonly extra: MessageExtraInfo | undefined;
  /** Aborts when the client cancels the request, or the connection closes. */
  readonly signal: AbortSignal;
  /** Has the SDK server answer the request, or another in its place. */
  next(request?: JSONRPCRequest): Promise<ResponseBody>;
}

/** What stands in front of an SDK server for the length of one connection. */
export interface Front {
  /** Answers a request, and never rejects. Giving nothing leaves the request to the SDK server. */
  answer(incoming: Incoming): Promise<ResponseBody> | undefined;
  close?(): void;
}

/** A `Server` of either SDK. */
export interface SdkServer {
  readonly transport?: unknown;
  connect(transport: Transport): Promise<void>;
}

/**
 * Puts a front between an SDK server and each transport that it is connected to. A handler cannot do this: the SDK
 * keeps one for each method, and lets nobody read it, so a second would replace the first. Only members of the
 * `Transport` interface are touched.
 */
export function interpose(server: SdkServer, open: (transport: Transport) => Front): void {
  const connect = server.connect.bind(server);
  server.connect = (transport) => {
    const start = transport.start.bind(transport);
    // The SDK sets its callbacks, and then starts the transport.
    transport.start = () => {
      divert(transport, open(transport));
      return start();
    };
    return connect(transport);
  };
}

function divert(transport: Transport, front: Front): void {
  const { onmessage, onclose } = transport;
  const send = transport.send.bind(transport);
  const open = new Map<AbortController, unknown>();
  const asked = new Map<unknown, (body: ResponseBody) => void>();

  transport.send = async (message, options) => {
    const settle = 'method' in message ? undefined : asked.get(message.id);
    if (!settle || 'method' in message) return send(message, options);
    asked.delete(message.id);
    settle('result' in message ? { result: message.result } : { error: message.error });
  };

  transport.onmessage = (message, extra) => {
    if (!('method' in message && 'id' in message)) {
      if ('method' in message && message.method === CANCELLED) {
        const { requestId } = paramsOf(message);
        for (const [abort, id] of open) if (id === requestId) abort.abort();
      }
      return onmessage?.(message, extra);
    }
    const { id } = message;
    const abort = new AbortController();
    const next: Incoming['next'] = (request = message) =>
      new Promise((resolve) => {
        // The SDK never answers a request that was cancelled.
        const cancelled = (): void => {
          asked.delete(id);
          resolve({ result: {} });
        };
        if (abort.signal.aborted) return cancelled();
        abort.signal.addEventListener('abort', cancelled);
        asked.set(id, resolve);
        onmessage?.(request, extra);
      });
    const answer = front.answer({ request: message, extra, signal: abort.signal, next });
    if (!answer) return onmessage?.(message, extra);
    open.set(abort, id);
    answer
      .then((body) => {
        open.delete(abort);
        return abort.signal.aborted ? undefined : send({ jsonrpc: '2.0', id, ...body });
      })
      .catch((error: Error) => transport.onerror?.(error));
  };

  transport.onclose = () => {
    for (const abort of open.keys()) abort.abort();
    front.close?.();
    onclose?.();
  };
}

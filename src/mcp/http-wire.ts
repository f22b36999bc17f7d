import { EventSourceParserStream } from 'eventsource-parser/stream';
import { isObject, type JsonObject } from '../protocol/json.ts';
import { readResponse, type Wire } from './raw-client.ts';

export interface HttpWireOptions {
  readonly headers?: Record<string, string>;
  /** How long one exchange may take. The default is 10 seconds. */
  readonly timeoutMs?: number;
}

/** Thrown when an endpoint gives no JSON-RPC response. `status` is set if it answered over HTTP at all. */
export class WireError extends Error {
  override name = 'WireError';
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

/** Makes a wire to a Streamable HTTP endpoint, which may reply in JSON or as an event stream. */
export function httpWire(
  endpoint: string | URL,
  { headers: given = {}, timeoutMs = 10_000 }: HttpWireOptions = {},
): Wire {
  const headers = new Headers({ 'content-type': 'application/json', accept: 'application/json, text/event-stream' });
  for (const [name, value] of Object.entries(given)) headers.set(name, value);

  async function send<Result>(
    method: string,
    body: string | undefined,
    read: (reply: Response) => Promise<Result>,
  ): Promise<Result> {
    try {
      // A redirect is not followed: it would take the caller's headers to an address that they did not name.
      const signal = AbortSignal.timeout(timeoutMs);
      return await read(await fetch(endpoint, { method, headers, body, signal, redirect: 'manual' }));
    } catch (error) {
      if (error instanceof WireError || !(error instanceof Error)) throw error;
      if (error.name === 'TimeoutError') throw new WireError(`No answer came within ${timeoutMs} ms.`);
      const cause =
        error.cause instanceof Error ? error.cause.message || String(Reflect.get(error.cause, 'code')) : error.message;
      throw new WireError(`The connection failed: ${cause}.`);
    }
  }
  const discard = async (reply: Response): Promise<void> => reply.body?.cancel();

  return {
    exchange: (text) =>
      send('POST', text, async (reply) => {
        const session = reply.headers.get('mcp-session-id');
        if (session) headers.set('mcp-session-id', session);
        const response = await firstResponse(reply);
        if (!response)
          throw new WireError(`The answer was HTTP ${reply.status}, with no JSON-RPC response.`, reply.status);
        const version = isObject(response.result) && response.result.protocolVersion;
        if (typeof version === 'string') headers.set('mcp-protocol-version', version);
        return response;
      }),
    notify: (text) => send('POST', text, discard),
    async close() {
      // A server may refuse to end a Session, or be gone already.
      if (headers.has('mcp-session-id')) await send('DELETE', undefined, discard).catch(() => undefined);
    },
  };
}

async function firstResponse(reply: Response): Promise<JsonObject | undefined> {
  if (!reply.body || !reply.headers.get('content-type')?.includes('text/event-stream')) {
    return readResponse(await reply.text());
  }
  const events = reply.body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  for (let event = await events.read(); !event.done; event = await events.read()) {
    const response = readResponse(event.value.data);
    if (response) return events.cancel().then(() => response);
  }
  return undefined;
}

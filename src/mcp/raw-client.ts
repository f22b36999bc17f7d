import { EXTENSION_KEY, PILOTAGE_VERSION } from '../protocol/constants.ts';
import { isObject, type JsonObject } from '../protocol/json.ts';
import { MCP_REVISIONS } from './messages.ts';
import type { TextPort } from './port.ts';

/** Carries one text at a time to a server, whatever the text is. It throws if no JSON-RPC response comes. */
export interface Wire {
  exchange(text: string): Promise<JsonObject>;
  notify(text: string): Promise<void>;
  close(): Promise<void>;
}

/** A request and its response, as whole JSON-RPC messages. */
export interface Exchange {
  readonly request: JsonObject;
  readonly response: JsonObject;
}

/** Reads a text as a JSON-RPC response, if it is one. */
export function readResponse(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) && value.jsonrpc === '2.0' && ('result' in value || 'error' in value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Makes a wire of a port. */
export function portWire(port: TextPort, timeoutMs = 10_000): Wire {
  let waiting: ((response: JsonObject | Error) => void) | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  port.listen(
    (text) => {
      const response = readResponse(text);
      if (response) waiting?.(response);
    },
    () => waiting?.(new Error('The server closed the connection.')),
  );
  const exchange = (text: string): Promise<JsonObject> =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => waiting?.(new Error(`No answer came within ${timeoutMs} ms.`)), timeoutMs);
      waiting = (response) => {
        clearTimeout(timer);
        waiting = undefined;
        if (response instanceof Error) reject(response);
        else resolve(response);
      };
      port.send(text);
    });
  return {
    exchange(text) {
      const response = queue.then(() => exchange(text));
      queue = response.catch(() => undefined);
      return response;
    },
    notify: async (text) => port.send(text),
    close: async () => port.close(),
  };
}

/** A client that interprets nothing, for recording and testing what really passes. */
export class RawClient {
  readonly wire: Wire;
  #lastId = 0;

  constructor(wire: Wire) {
    this.wire = wire;
  }

  /** Does the handshake, declaring the extension. */
  async initialize(protocolVersion: string = MCP_REVISIONS[0]): Promise<Exchange> {
    const exchange = await this.request('initialize', {
      protocolVersion,
      capabilities: { extensions: { [EXTENSION_KEY]: { version: PILOTAGE_VERSION } } },
      clientInfo: { name: 'pilotage-client', version: PILOTAGE_VERSION },
    });
    if ('result' in exchange.response) {
      await this.wire.notify(JSON.stringify({ jsonrpc: '2.0', method: 'notifications/initialized' }));
    }
    return exchange;
  }

  async request(method: string, params?: JsonObject): Promise<Exchange> {
    const request = { jsonrpc: '2.0', id: ++this.#lastId, method, ...(params && { params }) };
    return { request, response: await this.wire.exchange(JSON.stringify(request)) };
  }

  callTool(name: string, args: JsonObject = {}): Promise<Exchange> {
    return this.request('tools/call', { name, arguments: args });
  }

  close(): Promise<void> {
    return this.wire.close();
  }
}

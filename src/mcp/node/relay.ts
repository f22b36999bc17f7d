import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '../../protocol/wording.ts';
import { parseMessage } from '../client/carrier.ts';
import { asWireError, fetchWithinOrigin } from '../client/http-reply.ts';
import { headersOf, readBody, refuse, whenLeft, write, WRONG_METHOD, type HttpReply } from './http-reply.ts';

/** Well above what a server takes, so that it is the server that refuses. */
const MESSAGE_BYTES = 16 * 1024 * 1024;

/** Passes a page's requests to one server, which is fixed when the relay is made. */
export interface Relay {
  /** Gives the reply to write, or nothing if it has written one. It throws if the server gives no answer. */
  pass(request: IncomingMessage, body: string, response: ServerResponse): Promise<HttpReply | undefined>;
  close?(): Promise<void>;
}

/** Makes the listener of a relay's endpoint. */
export function relayListener(relay: Relay): RequestListener {
  async function route(request: IncomingMessage, response: ServerResponse): Promise<HttpReply | undefined> {
    // A GET needs no Origin, so one is passed on only with an Accept that a link or an image would not send.
    const opensStream = request.method === 'GET' && request.headers.accept?.includes('text/event-stream');
    if (request.method !== 'POST' && request.method !== 'DELETE' && !opensStream) return WRONG_METHOD;
    const body = await readBody(request, MESSAGE_BYTES);
    if (typeof body !== 'string') return body;
    return relay.pass(request, body, response).catch((error: unknown) => {
      const id = parseMessage(body)?.id;
      const message = `pilotage inspect got no answer from its server. ${messageOf(error)}`;
      return refuse(502, message, typeof id === 'string' || typeof id === 'number' ? id : undefined);
    });
  }
  return (request, response) => {
    // Whatever the server sends, it must never become a page of this origin.
    response.setHeader('content-security-policy', 'sandbox').setHeader('x-content-type-options', 'nosniff');
    route(request, response)
      .then((reply) => reply && write(response, reply))
      .catch(() => response.destroy());
  };
}

const PASSED_THERE = /^(content-type|accept|authorization|last-event-id|mcp-.*)$/;
const PASSED_BACK = /^(content-type|www-authenticate|mcp-.*)$/;

/** No header that Node would take is longer, so no secret is cut in two by passing on what came before this much. */
const HELD_BYTES = 16 * 1024;

/** Passes on a body, each line as soon as it is whole. Latin-1 leaves every byte as it is. */
async function* hiding(body: AsyncIterable<Uint8Array> | null, hide: (text: string) => string): AsyncGenerator<Buffer> {
  let held = '';
  for await (const chunk of body ?? []) {
    const text = hide(held + Buffer.from(chunk).toString('latin1'));
    const cut = Math.max(text.lastIndexOf('\n') + 1, text.length - HELD_BYTES);
    held = text.slice(cut);
    yield Buffer.from(text.slice(0, cut), 'latin1');
  }
  yield Buffer.from(held, 'latin1');
}

/**
 * Relays to an HTTP endpoint, adding headers, whose secrets `hide` takes out of the answers. Nothing of a request's own
 * address is used.
 */
export function httpRelay(
  endpoint: URL,
  added: readonly [name: string, value: string][],
  hide: (text: string) => string,
): Relay {
  return {
    async pass(request, body, response) {
      const headers = headersOf(request, PASSED_THERE);
      for (const [name, value] of added) headers.set(name, value);
      const { method } = request;
      const init = { method, headers, body: body || undefined, signal: whenLeft(response) };
      const reply = await fetchWithinOrigin(endpoint, init).catch((error: unknown) => {
        throw new Error(hide(asWireError(error).message));
      });
      if (reply.headers.has('location') && !reply.ok) {
        throw new Error(
          `The server’s address redirects (HTTP ${reply.status}). Start pilotage inspect with the address that the redirect leads to.`,
        );
      }
      reply.headers.forEach((value, name) => PASSED_BACK.test(name) && response.setHeader(name, hide(value)));
      response.writeHead(reply.status).flushHeaders();
      await pipeline(hiding(reply.body, hide), response).catch(() => response.destroy());
      return undefined;
    },
  };
}

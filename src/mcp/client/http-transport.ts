import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { checkOptions, HEADERS, LONGEST_DELAY_MS } from '../../protocol/options.ts';
import { parseMessage, REPLY_LIMITS } from './carrier.ts';
import { bounded, httpCarrier } from './http-carrier.ts';
import { statelessRevision } from '../revisions.ts';

/**
 * Makes the SDK's Streamable HTTP transport, with four additions: it carries stateless messages too, it bounds each
 * reply, it can initialize again, and on closing it ends its Session.
 */
export function httpTransport(endpoint: string | URL, headers: Record<string, string> = {}): Transport {
  checkOptions('httpTransport', { headers }, { headers: HEADERS });
  // Whoever uses the transport keeps the time, and cancels.
  const stateless = httpCarrier(endpoint, { headers, timeoutMs: LONGEST_DELAY_MS });

  async function send(url: string | URL, init: RequestInit = {}): Promise<Response> {
    const { body } = init;
    if (typeof body !== 'string') return fetch(url, init);
    const message = parseMessage(body);
    if (message && statelessRevision(message)) {
      if ('id' in message) return Response.json({ ...(await stateless.exchange(body, message)), id: message.id });
      await stateless.notify(body);
      return new Response(null, { status: 202 });
    }
    const sent = new Headers(init.headers);
    if (message?.method === 'initialize') sent.delete('mcp-session-id');
    const reply = await fetch(url, { ...init, headers: sent });
    return reply.body && reply.status === 200 ? new Response(bounded(reply.body, REPLY_LIMITS.bytes), reply) : reply;
  }

  const transport = new StreamableHTTPClientTransport(new URL(endpoint), { requestInit: { headers }, fetch: send });
  const close = transport.close.bind(transport);
  transport.close = async () => {
    // A server that is already gone has no Session left to end.
    await Promise.all([transport.terminateSession().catch(() => undefined), stateless.close()]);
    await close();
  };
  return transport;
}

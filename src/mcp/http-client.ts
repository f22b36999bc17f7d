import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';

/** Makes the SDK's Streamable HTTP transport, which on closing also ends its Session on the server. */
export function httpTransport(endpoint: string | URL, headers: Record<string, string> = {}): Transport {
  const transport = new StreamableHTTPClientTransport(new URL(endpoint), { requestInit: { headers } });
  const close = transport.close.bind(transport);
  transport.close = async () => {
    // A server that is already gone has no Session left to end.
    await transport.terminateSession().catch(() => undefined);
    await close();
  };
  return transport;
}

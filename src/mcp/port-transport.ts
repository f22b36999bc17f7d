import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { TextPort } from './port.ts';
import { readMessage } from './server/read-message.ts';

/** Makes an SDK transport of a port. A server answers a text that it cannot read; a client only notes it. */
export function portTransport(port: TextPort, side: 'client' | 'server'): Transport {
  const transport: Transport = {
    async start() {
      port.listen(
        (text) => {
          const read = readMessage(text);
          if ('message' in read) transport.onmessage?.(read.message);
          else if (side === 'server') port.send(JSON.stringify(read.fault));
          else transport.onerror?.(new Error(read.fault.error.message));
        },
        () => transport.onclose?.(),
      );
    },
    send: async (message) => port.send(JSON.stringify(message)),
    close: async () => port.close(),
  };
  return transport;
}

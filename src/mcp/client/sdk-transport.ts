import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { canonicalJson, isArray, isObject, parseJson } from '../../protocol/json.ts';
import { numberFault, parseAnswer, writeAsSent } from '../../protocol/numbers.ts';
import { portCarrier, type Carrier } from './carrier.ts';

/** Makes a carrier of a transport of either SDK, and starts it. */
export async function transportCarrier(transport: Transport): Promise<Carrier> {
  let handshakeId: unknown;
  const carrier = portCarrier({
    send(text) {
      const message: JSONRPCMessage = JSON.parse(text);
      if ('id' in message && 'method' in message && message.method === 'initialize') handshakeId = message.id;
      return transport.send(message);
    },
    listen(onText, onClose) {
      transport.onclose = onClose;
      transport.onmessage = (message) => {
        const agreed = 'result' in message && message.id === handshakeId && message.result.protocolVersion;
        if (typeof agreed === 'string') transport.setProtocolVersion?.(agreed);
        onText(writeParsed(message));
      };
    },
    close: () => transport.close(),
  });
  await transport.start();
  // Only a transport for HTTP can end a Session, and only there can a server do without one.
  return { ...carrier, hasSession: () => !('terminateSession' in transport) || transport.sessionId !== undefined };
}

/**
 * Writes a message that a transport of the SDK has parsed, and whose long numbers it has therefore rounded. A tool
 * result repeats its content as text (III 6), where the digits are still whole. Failing that, the number is marked.
 */
function writeParsed(message: JSONRPCMessage): string {
  if (!('result' in message) || numberFault(message.result) === undefined) return JSON.stringify(message);
  const { content, structuredContent } = message.result;
  const wanted = canonicalJson(structuredContent);
  const exact = (isArray(content) ? content : []).map(jsonIn).find((value) => canonicalJson(value) === wanted);
  if (exact) return writeAsSent({ ...message, result: { ...message.result, structuredContent: exact } });
  const marked = JSON.stringify(structuredContent, (_key, value: unknown) =>
    typeof value === 'number' && numberFault([value]) ? `about ${value}` : value,
  );
  return JSON.stringify({ ...message, result: { ...message.result, structuredContent: marked && JSON.parse(marked) } });
}

function jsonIn(block: unknown): unknown {
  return isObject(block) && typeof block.text === 'string' ? parseJson(block.text, parseAnswer) : undefined;
}

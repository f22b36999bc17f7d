import type { JsonObject } from '../../protocol/json.ts';
import type { ServerDefinition } from '../../server/language.ts';
import { openSession } from '../../server/session.ts';
import { CarrierFault } from './messages.ts';
import { announce, METHODS } from './methods.ts';
import type { TextPort } from '../port.ts';
import { CARRIER_CODES, MCP_REVISIONS } from '../revisions.ts';

/**
 * Serves one Session from a worker to our own client, with the answers of `servePort` and without the SDK. The SDK and
 * its schemas would be half of the worker's bytes and most of its start, and would only check what that client writes.
 */
export function serveOwnPage(definition: ServerDefinition, port: TextPort): void {
  const { name, title, version } = definition;
  const session = openSession(definition);
  const closing = new AbortController();

  async function resultOf(method: string, params: JsonObject): Promise<JsonObject> {
    const opening = { protocolVersion: MCP_REVISIONS[0], capabilities: {}, serverInfo: { name, title, version } };
    if (method === 'initialize') return announce(opening, session);
    const serve = METHODS.get(method);
    if (!serve) throw new CarrierFault(CARRIER_CODES.noSuchMethod, 'Method not found');
    return serve(session, params, closing.signal);
  }

  async function answer(text: string): Promise<void> {
    const { id, method, params = {} } = JSON.parse(text);
    if (id === undefined) return;
    const outcome = await resultOf(method, params).then((result) => ({ result }), failureOf);
    port.send(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
  }

  port.listen(answer, () => {
    closing.abort();
    session.close();
  });
}

function failureOf(error: unknown): JsonObject {
  if (error instanceof CarrierFault) return { error: { code: error.code, message: error.message, data: error.data } };
  console.error(error);
  return { error: { code: CARRIER_CODES.internal, message: 'The server failed.' } };
}

import { messagePort, type MessageTarget } from '../../mcp/port.ts';
import { servePort } from '../../mcp/server/server.ts';
import { isObject } from '../../protocol/json.ts';
import { secureHex, seededHex } from '../../protocol/random.ts';
import type { ServerDefinition } from '../../server/index.ts';

/** Serves an engine to the page. The page may first send `{ seed }`, from which the engine then makes its ids. */
export function serveInWorker(definition: ServerDefinition, worker: MessageTarget): void {
  let randomHex = secureHex;
  worker.addEventListener('message', ({ data }) => {
    if (isObject(data)) randomHex = seededHex(String(data.seed));
  });
  void servePort(definition, messagePort(worker), { randomHex: (digits) => randomHex(digits) });
}

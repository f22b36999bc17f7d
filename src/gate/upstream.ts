import { openHost, type Host } from '../host/host.ts';
import { WireError, type Carrier } from '../mcp/client/carrier.ts';
import { connectionOf, openingOf, type McpConnection } from '../mcp/client/client.ts';
import { RawClient } from '../mcp/client/raw-client.ts';
import { ServerProcess } from '../mcp/node/server-process.ts';
import type { Tap } from '../mcp/port.ts';
import { statelessRevision, type Era } from '../mcp/revisions.ts';
import { DECLARED_EXTENSIONS } from '../protocol/constants.ts';
import type { JsonObject } from '../protocol/json.ts';

/** How long the Host waits for each answer. A call that passes through has no limit but the agent's own. */
export const HOST_TIMEOUT_MS = 120_000;

/** The server behind the gate, once it has answered. */
export interface Upstream {
  readonly host: Host;
  readonly connection: McpConnection;
  readonly era: Era;
  /** The result of its `initialize` or `server/discover`. */
  readonly opening: JsonObject;
  /** Has the Host discover again before its next call. */
  expire(): void;
}

/** Connects the Host, declaring what the agent's host can do for the server's own tools. */
export async function openUpstream(carrier: Carrier, { sampling, elicitation, roots }: JsonObject): Promise<Upstream> {
  const capabilities = { extensions: DECLARED_EXTENSIONS, sampling, elicitation, roots };
  const client = new RawClient(carrier, { name: 'pilotage-gate', capabilities, timeoutMs: HOST_TIMEOUT_MS });
  const opening = openingOf(await client.open());
  const connection = connectionOf(client, opening, client.era);
  let onChange: (() => void) | undefined;
  const host = await openHost({
    ...connection,
    onToolsChanged(listener) {
      onChange = listener;
      connection.onToolsChanged(listener);
    },
    // The carrier outlives a discovery that fails, since the gate tries again.
    close: async () => undefined,
  });
  return { host, connection, era: client.era, opening, expire: () => onChange?.() };
}

/**
 * Carries to a stdio server, and starts it again after it has ended. The Session ends with the process (III 8.1), so a
 * request of that Session is turned away as over HTTP, and the Host knows that it was not served.
 */
export function restartingCarrier(
  command: string,
  args: readonly string[],
  tap: Tap,
  onEnd: (why: string) => void,
): Carrier {
  const listeners: ((message: JsonObject) => void)[] = [];
  let answer: Parameters<NonNullable<Carrier['onRequest']>>[0] | undefined;
  let isClosed = false;

  function start(): ServerProcess {
    const started = new ServerProcess(command, args, { tap });
    started.carrier.onNotification?.((message) => listeners.forEach((listener) => listener(message)));
    if (answer) started.carrier.onRequest?.(answer);
    started.child.on('close', () => isClosed || onEnd(started.ending ?? 'The server’s process ended.'));
    return started;
  }

  let process = start();
  return {
    async exchange(text, request, options) {
      if (process.ending !== undefined && !isClosed) {
        const needsNoSession = request?.method === 'initialize' || statelessRevision(request) !== undefined;
        if (!needsNoSession) throw new WireError(process.ending, 404);
        void process.carrier.close();
        process = start();
      }
      const asked = process;
      return asked.carrier.exchange(text, request, options).catch((error: unknown) => {
        throw asked.ending === undefined ? error : new WireError(`The server has stopped. ${asked.ending}`);
      });
    },
    notify: (text) => process.carrier.notify(text),
    onNotification: (listener) => void listeners.push(listener),
    onRequest: (given) => process.carrier.onRequest?.((answer = given)),
    close() {
      isClosed = true;
      return process.carrier.close();
    },
  };
}

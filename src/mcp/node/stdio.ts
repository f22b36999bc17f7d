import type { Readable, Writable } from 'node:stream';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { FLAG } from '../../protocol/options.ts';
import type { ServerDefinition } from '../../server/language.ts';
import { formatBytes } from '../../server/limits.ts';
import { checkServerOptions, SESSION_OPTIONS, type SessionOptions } from '../../server/options.ts';
import { errorMessage } from '../server/messages.ts';
import { CARRIER_CODES } from '../revisions.ts';
import type { TextPort } from '../port.ts';
import { portTransport } from '../port-transport.ts';
import { servePort } from '../server/server.ts';
import { TRANSPORT_LIMITS } from './limits.ts';
import { readLines } from './read-lines.ts';

/** Makes a server's port of two streams. When the input ends, the answers still due are written. */
function streamPort(input: Readable, output: Writable): TextPort {
  const limit = TRANSPORT_LIMITS.messageBytes;
  const tooLong = errorMessage(
    CARRIER_CODES.invalidRequest,
    `The message is larger than the limit of ${formatBytes(limit)}. Send a smaller message.`,
  );
  const port: TextPort = {
    send: (text) => void output.write(`${text}\n`),
    listen(onText, onClose) {
      // An input that is destroyed before its end has cut the Session short.
      input.on('close', () => input.readableEnded || onClose?.());
      readLines(input, limit, (line) => (line === undefined ? port.send(JSON.stringify(tooLong)) : onText(line)));
      // The client has gone, so there is nobody to tell.
      output.on('error', () => {
        port.close();
        onClose?.();
      });
    },
    close: () => void input.destroy(),
  };
  return port;
}

/** Makes a stdio transport for a server of the SDK. Unlike the SDK's own, it refuses a number that parsing would round. */
export function stdioTransport(): Transport {
  return portTransport(streamPort(process.stdin, process.stdout), 'server');
}

export interface StdioOptions extends SessionOptions {
  /** Serves MCP 2026-07-28 too. */
  readonly stateless?: boolean;
}

/** Serves one Session on standard input and output, for the life of the process (III 8.1). */
export function serveStdio(definition: ServerDefinition, given: StdioOptions = {}): Promise<void> {
  const { stateless, ...options } = checkServerOptions('serveStdio', given, { ...SESSION_OPTIONS, stateless: FLAG });
  const port = streamPort(process.stdin, process.stdout);
  // Whoever started the process is its one user (III 8.4).
  const served = { ...options, singleUser: options.singleUser ?? true };
  if (!stateless) return servePort(definition, port, served);
  return import('../server/stateless.ts').then(({ serveBothEras }) => serveBothEras(definition, port, served));
}

import type { Server } from 'node:http';
import { isIPv6 } from 'node:net';

export const DEFAULT_PORT = 8787;
export const DEFAULT_HOST = '127.0.0.1';
export const MCP_PATH = '/mcp';

/** A server that is listening. */
export interface Listening {
  readonly url: string;
  /** Stops listening, and drops every connection. */
  close(): Promise<void>;
}

/** Thrown when an address cannot be listened on. Its message names the cause and the repair. */
export class ListenError extends Error {
  override name = 'ListenError';
}

function explain({ code, message }: NodeJS.ErrnoException, host: string, port: number): string {
  if (code === 'EADDRINUSE')
    return `Port ${port} on ${host} is in use. Stop the program that is using it, or choose another port.`;
  if (code === 'EACCES') return `You do not have permission to listen on port ${port}. Choose a port from 1024 up.`;
  return `Cannot listen on ${host}: ${message}. Choose an address of this machine, such as 127.0.0.1.`;
}

/** Starts an HTTP server. Port 0 takes any free port. */
export async function listen(server: Server, host: string, port: number): Promise<Listening> {
  await new Promise<void>((resolve, reject) => {
    server.once('error', (error) => reject(new ListenError(explain(error, host, port))));
    server.listen(port, host, resolve);
  });
  const address = server.address();
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${typeof address === 'object' ? address?.port : port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

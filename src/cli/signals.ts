import type { Listening } from '../mcp/node/listen.ts';

/** Closes a server on Ctrl+C or SIGTERM, after which the process ends by itself with status 0. */
export function closeOnSignal(server: Pick<Listening, 'close'>): void {
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.close());
}

// Fetching from an MCP endpoint, and reading what comes back.
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { isObject } from '../../protocol/json.ts';
import { messageOf } from '../../protocol/wording.ts';
import { tooLarge, WireError } from './carrier.ts';

const MOST_REDIRECTS = 3;

/**
 * Fetches, and follows a redirect that keeps the method and stays within the origin. Any other is given back, since it
 * would take the caller's headers to an address that they did not name.
 */
export async function fetchWithinOrigin(address: string | URL, init: RequestInit): Promise<Response> {
  let url = new URL(address);
  for (let redirects = 0; ; redirects++) {
    const reply = await fetch(url, { ...init, redirect: 'manual' });
    const next = redirects < MOST_REDIRECTS ? redirectOf(reply, url) : undefined;
    if (next?.origin !== url.origin) return reply;
    await reply.body?.cancel();
    url = next;
  }
}

function redirectOf({ type, status, headers }: Response, from: URL): URL | undefined {
  // A browser does not tell a page where a redirect leads. Python's servers commonly add a final slash.
  if (type === 'opaqueredirect') {
    return from.pathname.endsWith('/') ? undefined : Object.assign(new URL(from), { pathname: `${from.pathname}/` });
  }
  const location = status === 307 || status === 308 ? headers.get('location') : null;
  return location !== null && URL.canParse(location, from.href) ? new URL(location, from) : undefined;
}

/** Words whatever `fetch` threw. */
export function asWireError(error: unknown): WireError {
  if (error instanceof WireError) return error;
  // Node keeps the useful part, such as ECONNREFUSED, in the cause.
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return new WireError(`The connection failed: ${messageOf(cause) || (isObject(cause) && String(cause.code))}.`);
}

/** How far an event stream has been read, and how long its server wants a client to wait before it resumes. */
export interface StreamPosition {
  lastEventId?: string;
  retryMs: number;
}

export const isEventStream = ({ headers }: Response): boolean =>
  headers.get('content-type')?.includes('text/event-stream') ?? false;

/** Gives the body of a reply, or the data of each of its events. It fails once `limit` bytes have gone into one text. */
export async function* textsOf(reply: Response, limit: number, position: StreamPosition): AsyncGenerator<string> {
  if (!reply.body) return;
  let size = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > limit) throw tooLarge(limit);
      stream.enqueue(chunk);
    },
  });
  const decoded = reply.body.pipeThrough(counter).pipeThrough(new TextDecoderStream());
  const events = new EventSourceParserStream({ onRetry: (ms) => (position.retryMs = ms) });
  const reader = (isEventStream(reply) ? decoded.pipeThrough(events) : decoded).getReader();
  let whole = '';
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (typeof next.value === 'string') {
      whole += next.value;
    } else {
      position.lastEventId = next.value.id ?? position.lastEventId;
      size = 0;
      yield next.value.data;
    }
  }
  if (!isEventStream(reply)) yield whole;
}

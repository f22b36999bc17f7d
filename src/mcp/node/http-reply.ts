import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { writeAsSent } from '../../protocol/numbers.ts';
import { withCommas } from '../../protocol/wording.ts';
import { formatBytes } from '../../server/limits.ts';
import { errorMessage, type ErrorMessage } from '../server/messages.ts';
import { CARRIER_CODES } from '../revisions.ts';

/** An HTTP response with a JSON body, or none. */
export interface HttpReply {
  readonly status: number;
  readonly body?: object;
  /** In place of a body: events, which are written as they come. */
  readonly events?: AsyncIterable<Uint8Array>;
  readonly headers?: OutgoingHttpHeaders;
}

/** Makes a refusal, whose body is a JSON-RPC error that names the repair. */
export function refuse(status: number, message: string, id?: ErrorMessage['id']): HttpReply {
  const code = status < 500 ? CARRIER_CODES.invalidRequest : CARRIER_CODES.internal;
  return { status, body: errorMessage(code, message, id) };
}

export const WRONG_METHOD: HttpReply = {
  ...refuse(405, 'POST a JSON-RPC message. This server opens no event stream.'),
  headers: { allow: 'POST, DELETE' },
};

export const UNKNOWN_SESSION = 'That Session is unknown or has expired. Initialize again.';

export function write(response: ServerResponse, { status, body, events, headers }: HttpReply): void {
  if (events) {
    response.writeHead(status, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' });
    return void pipeline(events, response).catch(() => response.destroy());
  }
  const bytes = body && Buffer.from(writeAsSent(body));
  const content = bytes && { 'content-type': 'application/json', 'content-length': bytes.length };
  response.writeHead(status, { ...content, ...headers }).end(bytes);
}

const decoder = new TextDecoder();

/** Reads a body, or gives the refusal as soon as it passes the limit. The rest is then read and dropped. */
export function readBody(request: IncomingMessage, limit: number): Promise<string | HttpReply> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit)
        resolve(refuse(413, `The message is larger than the limit of ${formatBytes(limit)}. Send a smaller message.`));
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(decoder.decode(Buffer.concat(chunks))));
    request.on('error', reject);
  });
}

/** Reads a body that is about to be parsed, so that parsing it keeps no other Session waiting for long. */
export async function readToParse(request: IncomingMessage, limit: number): Promise<string | HttpReply> {
  const body = await readBody(request, limit);
  if (typeof body !== 'string') return body;
  await turnToParse(body);
  return refuseDense(body, limit) ?? body;
}

/** Refuses a body of too many arrays and objects, whose parsing is one long wait for all other Sessions. */
function refuseDense(body: string, byteLimit: number): HttpReply | undefined {
  const most = Math.max(Math.floor(byteLimit / 10), 100_000);
  if (body.length <= most) return undefined;
  let count = 0;
  for (let at = 0; at < body.length; at++) if (body[at] === '[' || body[at] === '{') count++;
  return count > most
    ? refuse(
        413,
        `The message has too many opening brackets ("[" and "{"). The limit is ${withCommas(most)}. Send fewer arrays and objects at once.`,
      )
    : undefined;
}

const LARGE_BODY = 16 * 1024;
let lastTurn: Promise<void> = Promise.resolve();

/** Lets large bodies that arrive together be parsed one after another, with a turn for everything else between. */
function turnToParse(body: string): Promise<void> | undefined {
  return body.length < LARGE_BODY ? undefined : (lastTurn = lastTurn.then(() => nextTurn()));
}

/** Makes a signal that aborts if the client leaves before its response is complete. */
export function whenLeft(response: ServerResponse): AbortSignal {
  const abort = new AbortController();
  if (response.destroyed) abort.abort();
  response.once('close', () => response.writableEnded || abort.abort());
  return abort.signal;
}

/** Copies the headers of a request whose names match. */
export function headersOf({ headers }: IncomingMessage, names: RegExp): Headers {
  return new Headers(
    Object.entries(headers).flatMap(([name, value]): [string, string][] =>
      names.test(name) ? [[name, `${value}`]] : [],
    ),
  );
}

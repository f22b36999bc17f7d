import type { IncomingMessage, ServerResponse } from 'node:http';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { readMessage } from '../server/read-message.ts';
import { readToParse, write } from './http-reply.ts';
import { TRANSPORT_LIMITS } from './limits.ts';

/**
 * Reads the message of a POST, for the `parsedBody` of a transport of the SDK, whose own parser rounds long numbers. A
 * body that is too large, is no JSON-RPC, or has such a number is answered here, and gives nothing.
 */
export async function readRequest(
  request: IncomingMessage,
  response: ServerResponse,
): Promise<JSONRPCMessage | undefined> {
  const body = await readToParse(request, TRANSPORT_LIMITS.messageBytes);
  if (typeof body !== 'string') return void write(response, body);
  const read = readMessage(body);
  return 'fault' in read ? void write(response, { status: 400, body: read.fault }) : read.message;
}

import { JSONRPCMessageSchema, RequestIdSchema, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { isArray, isObject } from '../protocol/json.ts';
import { messageOf } from '../protocol/wording.ts';
import { CARRIER_CODES, MCP_REVISIONS, STATELESS_REVISION } from './revisions.ts';

/** A JSON-RPC error response. It has no `id` when the request's could not be read. */
export interface ErrorMessage {
  readonly jsonrpc: '2.0';
  readonly id?: string | number;
  readonly error: { readonly code: number; readonly message: string };
}

export function errorMessage(code: number, message: string, id?: ErrorMessage['id']): ErrorMessage {
  return { jsonrpc: '2.0', id, error: { code, message } };
}

/** What a method throws to answer with a JSON-RPC error. */
export class CarrierFault extends Error {
  readonly code: number;
  readonly data: unknown;

  constructor(code: number, message: string, data?: unknown) {
    super(message);
    this.code = code;
    this.data = data;
  }
}

/** It goes with none of the stateless revision's own codes, so that a client that negotiates still falls back. */
export const NOT_STATELESS = `This server speaks MCP ${MCP_REVISIONS.join(' and ')}: send initialize. To serve ${STATELESS_REVISION} too, start it with --stateless, or the option stateless: true.`;

export const NO_ROOM = 'The server holds the state of as many callers as it may. Try again when one has fallen idle.';

/** Reads one JSON-RPC message, or gives the error that answers it (carrier-error-mapping). */
export function readMessage(text: string): { message: JSONRPCMessage } | { fault: ErrorMessage } {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { fault: errorMessage(CARRIER_CODES.parse, `The message is not JSON: ${messageOf(error)}`) };
  }
  const parsed = JSONRPCMessageSchema.safeParse(value);
  if (parsed.success) return { message: parsed.data };

  const advice = isArray(value)
    ? 'MCP has no batches. Send one message at a time.'
    : 'This is no JSON-RPC message. Send {"jsonrpc": "2.0", "id": 1, "method": "…", "params": {…}} with no other member.';
  const id = isObject(value) ? RequestIdSchema.safeParse(value.id).data : undefined;
  return { fault: errorMessage(CARRIER_CODES.invalidRequest, advice, id) };
}

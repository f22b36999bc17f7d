import { JSONRPCMessageSchema, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { isArray, isObject } from '../protocol/json.ts';
import { messageOf } from '../protocol/wording.ts';

/** The MCP revisions that the server speaks, newest first. */
export const MCP_REVISIONS = ['2025-11-25', '2025-06-18'] as const;

/** The JSON-RPC codes of III 7.1. */
export const CARRIER_CODES = {
  parse: -32700,
  invalidRequest: -32600,
  noSuchMethod: -32601,
  invalidParams: -32602,
  internal: -32603,
} as const;

/** A JSON-RPC error response. Its `id` is null when the request's could not be read. */
export interface ErrorMessage {
  readonly jsonrpc: '2.0';
  readonly id: string | number | null;
  readonly error: { readonly code: number; readonly message: string };
}

export function errorMessage(code: number, message: string, id: ErrorMessage['id'] = null): ErrorMessage {
  return { jsonrpc: '2.0', id, error: { code, message } };
}

/** Makes what a handler throws to answer with a JSON-RPC error. */
export function carrierFault(code: number, message: string): Error {
  return Object.assign(new Error(message), { code });
}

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
  const id = isObject(value) && (typeof value.id === 'string' || typeof value.id === 'number') ? value.id : null;
  return { fault: errorMessage(CARRIER_CODES.invalidRequest, advice, id) };
}

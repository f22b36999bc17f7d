import { JSONRPCMessageSchema, RequestIdSchema, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { isArray, isObject } from '../../protocol/json.ts';
import { lostLiteralFault } from '../../protocol/numbers.ts';
import { messageOf } from '../../protocol/wording.ts';
import { errorMessage, type ErrorMessage } from './messages.ts';
import { CARRIER_CODES } from '../revisions.ts';

/** Reads one JSON-RPC message, or gives the error that answers it (carrier-error-mapping). */
export function readMessage(text: string): { message: JSONRPCMessage } | { fault: ErrorMessage } {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { fault: errorMessage(CARRIER_CODES.parse, `The message is not JSON: ${messageOf(error)}`) };
  }
  const parsed = JSONRPCMessageSchema.safeParse(value);
  const id = isObject(value) ? RequestIdSchema.safeParse(value.id).data : undefined;
  if (parsed.success) {
    const inexact = isObject(value) && value.method === 'tools/call' && lostLiteralFault(text);
    return inexact ? { fault: errorMessage(CARRIER_CODES.invalidParams, inexact, id) } : { message: parsed.data };
  }

  const advice = isArray(value)
    ? 'MCP does not allow batches. Send one message at a time.'
    : 'This is not a JSON-RPC message. Send {"jsonrpc": "2.0", "id": 1, "method": "…", "params": {…}} with no other member.';
  return { fault: errorMessage(CARRIER_CODES.invalidRequest, advice, id) };
}

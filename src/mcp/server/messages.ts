import { MCP_REVISIONS, STATELESS_REVISION } from '../revisions.ts';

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
export const NOT_STATELESS = `This server speaks MCP ${MCP_REVISIONS.join(' and ')}: send initialize. To serve ${STATELESS_REVISION} too, start the server with --stateless or with the option stateless: true.`;

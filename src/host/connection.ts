import type { JsonObject } from '../protocol/json.ts';

/** A tool as `tools/list` shows it. */
export interface ListedTool {
  readonly name: string;
  readonly title?: string;
  readonly description?: string;
  readonly inputSchema: { readonly properties?: Record<string, object>; readonly required?: string[] };
  readonly _meta?: JsonObject;
}

/** A message that could not be delivered, routed or read. `code` is the JSON-RPC code, where there is one. */
export interface CarrierError {
  readonly type: 'carrier-error';
  readonly code?: number;
  readonly message: string;
}

/** What a `tools/call` came back with. */
export type Reply =
  { readonly type: 'reply'; readonly isError: boolean; readonly structuredContent: unknown } | CarrierError;

/** An initialised MCP connection, as the Host needs it. `pilotage/mcp` makes one from any SDK transport. */
export interface Connection {
  readonly instructions?: string;
  listTools(): Promise<readonly ListedTool[]>;
  callTool(name: string, args: JsonObject): Promise<Reply>;
  /** Sets the one listener for `notifications/tools/list_changed`. */
  onToolsChanged(listener: () => void): void;
  close(): Promise<void>;
}

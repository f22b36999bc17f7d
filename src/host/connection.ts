import type { JsonObject } from '../protocol/json.ts';
import type { Manifest } from '../protocol/wire.ts';

/** A tool as `tools/list` shows it. */
export interface ListedTool {
  readonly name: string;
  readonly title?: string;
  readonly description?: string;
  readonly inputSchema: { readonly properties?: Record<string, object>; readonly required?: string[] };
  readonly annotations?: JsonObject;
  readonly _meta?: JsonObject;
}

/** A message that could not be delivered, routed or read. `code` is the JSON-RPC code, where there is one. */
export interface CarrierError {
  readonly type: 'carrier-error';
  readonly code?: number;
  readonly message: string;
  /** Why no answer could be read, if that is what happened. The request may have been served all the same. */
  readonly reason?: 'timeout' | 'connection' | 'http' | 'too-large' | 'too-deep';
  /** The HTTP status, where there was one other than 200. */
  readonly status?: number;
  /** Set if the request was not served, because the Session that it was meant for has ended. */
  readonly sessionEnded?: true;
}

/** What a Server says about itself. */
export interface Discovery {
  readonly manifest: Manifest;
  readonly tools: readonly ListedTool[];
}

/** What a `tools/call` came back with. */
export type Reply =
  | {
      readonly type: 'reply';
      readonly isError: boolean;
      readonly structuredContent: unknown;
      /** The whole MCP tool result. */
      readonly result?: JsonObject;
    }
  | CarrierError;

export interface SendOptions {
  readonly session?: number;
  /** Cancels the call. */
  readonly signal?: AbortSignal;
}

/** An open MCP connection, as the Host needs it. `pilotage/mcp` makes one from a port or any SDK transport. */
export interface Connection {
  readonly instructions?: string;
  /** What was read while connecting, so that the Host need not ask again. */
  readonly discovered?: Discovery;
  listTools(): Promise<readonly ListedTool[]>;
  /** A call that names its `session` is sent in that Session or not at all. Any other follows to a new Session. */
  callTool(name: string, args: JsonObject, options?: SendOptions): Promise<Reply>;
  /** Gives a number that changes whenever a lost Session is replaced. */
  session?(): number;
  /** Tells whether the Server holds a Session for this connection, whose end would show. The default is true. */
  hasSession?(): boolean;
  /** Sets the one listener for `notifications/tools/list_changed`, and for a new Session in place of a lost one. */
  onToolsChanged(listener: () => void): void;
  close(): Promise<void>;
}

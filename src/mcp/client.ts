import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  ListToolsResultSchema,
  McpError,
  ResultSchema,
  ToolListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/cfworker';
import type { Connection, ListedTool } from '../host/connection.ts';
import { openHost, type Host, type HostOptions } from '../host/host.ts';
import { EXTENSION_KEY, PILOTAGE_VERSION } from '../protocol/constants.ts';
import { messageOf } from '../protocol/wording.ts';
import { portTransport } from './port-transport.ts';
import type { TextPort } from './port.ts';

export interface ClientOptions {
  /** How long to wait for each answer. The default is the SDK's, 60 seconds. */
  readonly timeoutMs?: number;
}

const MOST_TOOL_PAGES = 100;

/** Initialises an SDK client that declares the extension (client-declares-extension). */
export async function openConnection(
  to: Transport | TextPort,
  { timeoutMs: timeout }: ClientOptions = {},
): Promise<Connection> {
  const client = new Client(
    { name: 'pilotage-host', version: PILOTAGE_VERSION },
    {
      capabilities: { extensions: { [EXTENSION_KEY]: { version: PILOTAGE_VERSION } } },
      jsonSchemaValidator: new CfWorkerJsonSchemaValidator(),
    },
  );
  await client.connect('listen' in to ? portTransport(to, 'client') : to, { timeout });

  // Plain requests, because the SDK's callTool throws on a result outside the tool's outputSchema, where the Host
  // has to fall back (II 1.3).
  return {
    instructions: client.getInstructions(),
    async listTools() {
      const tools: ListedTool[] = [];
      let cursor: string | undefined;
      for (let page = 0; page === 0 || (cursor !== undefined && page < MOST_TOOL_PAGES); page++) {
        const result = await client.request({ method: 'tools/list', params: { cursor } }, ListToolsResultSchema, {
          timeout,
        });
        tools.push(...result.tools);
        cursor = result.nextCursor;
      }
      return tools;
    },
    async callTool(name, args) {
      try {
        const request = { method: 'tools/call', params: { name, arguments: args } } as const;
        const { isError, structuredContent } = await client.request(request, ResultSchema, { timeout });
        return { type: 'reply', isError: isError === true, structuredContent };
      } catch (error) {
        const message = messageOf(error).replace(/^(MCP error -?\d+: )+/, '');
        return { type: 'carrier-error', ...(error instanceof McpError && { code: error.code }), message };
      }
    },
    onToolsChanged: (listener) => client.setNotificationHandler(ToolListChangedNotificationSchema, listener),
    close: () => client.close(),
  };
}

/** Connects the Host to a server, over a port or any SDK transport. */
export async function connectHost(to: Transport | TextPort, options: HostOptions & ClientOptions = {}): Promise<Host> {
  return openHost(await openConnection(to, options), options);
}

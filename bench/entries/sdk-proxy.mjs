// A bare SDK proxy: it serves on stdio, and hands each tool call to the server at a URL, or to a command.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const [first, command, ...args] = process.argv.slice(2);
const client = new Client({ name: 'proxy', version: '1' });
await client.connect(
  first === '--' ? new StdioClientTransport({ command, args }) : new StreamableHTTPClientTransport(new URL(first)),
);

const server = new Server({ name: 'proxy', version: '1' }, { capabilities: { tools: {} } });
server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) =>
  client.callTool(params, undefined, { signal }),
);
process.stdin.on('end', () => void client.close());
await server.connect(new StdioServerTransport());

// A bare SDK server on stdio. It is JavaScript, so that plain Node starts it, as it starts the compiled command.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

await new Server({ name: 'bare', version: '1' }).connect(new StdioServerTransport());

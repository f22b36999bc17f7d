import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/cfworker';
import { portTransport, serveInMemory } from '../../src/mcp/index.ts';

/**
 * Opens a fresh Session through the SDK's own client. `call` gives the structuredContent, and throws on a carrier
 * error, on an answer outside the tool's outputSchema, and on whatever the engine threw.
 */
export async function connect(definition, options = {}) {
  const crashes = [];
  const port = serveInMemory(definition, { onError: (error) => crashes.push(error), ...options });
  const client = new Client({ name: 'test', version: '1' }, { jsonSchemaValidator: new CfWorkerJsonSchemaValidator() });
  await client.connect(portTransport(port, 'client'));
  const { tools } = await client.listTools();
  const call = async (name, args = {}) => {
    const { structuredContent } = await client.callTool({ name, arguments: args });
    if (crashes.length > 0) throw crashes.pop();
    return structuredContent;
  };
  return { client, tools, call };
}

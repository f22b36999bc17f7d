// An ordinary MCP client, as an editor has one, that speaks the lines of `pilotage conformance --host`. It knows
// nothing of Pilotage, so what the harness judges is the stdio server that it starts:
//
//   pilotage conformance --host -- node examples/gated-client.mjs pilotage gate --stdio --ask host
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { createInterface } from 'node:readline';

const [command, ...args] = process.argv.slice(2);
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const read = async () => JSON.parse((await lines.next()).value ?? 'null');
const write = (line) => console.log(JSON.stringify(line));

const client = new Client({ name: 'gated-client', version: '1.0.0' }, { capabilities: { elicitation: {} } });
client.setRequestHandler(ElicitRequestSchema, async ({ params }) => {
  write({ ask: params.message });
  return { action: 'accept', content: { approve: (await read())?.approve === true } };
});
await client.connect(new StdioClientTransport({ command, args }));

for (let call = await read(); call; call = await read()) {
  const result = await client
    .callTool({ name: call.tool, arguments: call.arguments })
    .catch((error) => ({ isError: true, content: [{ type: 'text', text: error.message }] }));
  write({ result });
}
await client.close();

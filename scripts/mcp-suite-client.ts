// The client that MCP's own conformance suite starts, with its server's address last. docs/testing.md has the command.
import { connectionOf, openingOf } from '../src/mcp/client/client.ts';
import { httpTransport, RawClient, STATELESS_REVISION } from '../src/mcp/index.ts';
import type { JsonObject } from '../src/protocol/json.ts';

const { MCP_CONFORMANCE_PROTOCOL_VERSION: revision, MCP_CONFORMANCE_CONTEXT: context = '{}' } = process.env;
const { toolCalls }: { toolCalls?: { name: string; arguments: JsonObject }[] } = JSON.parse(context);

const era = revision === STATELESS_REVISION ? 'stateless' : 'session';
const client = new RawClient(httpTransport(process.argv.at(-1) ?? ''));
const connection = connectionOf(client, openingOf(await client.open(era)), era);
const tools = await connection.listTools();
for (const call of toolCalls ?? tools.map(({ name }) => ({ name, arguments: { a: 1, b: 2 } }))) {
  await connection.callTool(call.name, call.arguments);
}
await connection.close();

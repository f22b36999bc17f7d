// Starts `pilotage gate`, and connects real SDK clients of both eras to it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client as Client2, StreamableHTTPClientTransport as Http2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as Stdio2 } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { CLI } from './cli.ts';

export const YES = { action: 'accept', content: { approve: true } };

/** Collects a gate's standard error, and gives the page's address from it. */
function pageAddressIn(stderr) {
  const said = { text: '' };
  const address = new Promise((resolve) =>
    stderr.on('data', (chunk) => {
      const [found] = /http:\S+#gate=\w+\n/.exec((said.text += chunk)) ?? [];
      if (found) resolve(found.trim());
    }),
  );
  return { said, address };
}

/** Makes a client. With `elicit` it declares elicitation, and that function answers each form. */
function clientOf(era, elicit) {
  const [info, capabilities] = [{ name: 'agent', version: '1' }, elicit ? { elicitation: { form: {} } } : {}];
  const client =
    era === 'session'
      ? new Client(info, { capabilities })
      : new Client2(info, { capabilities, versionNegotiation: { mode: { pin: '2026-07-28' } } });
  if (elicit)
    client.setRequestHandler(era === 'session' ? ElicitRequestSchema : 'elicitation/create', ({ params }) =>
      elicit(params),
    );
  const call = (name, args = {}, options?) =>
    era === 'session'
      ? client.callTool({ name, arguments: args }, undefined, options)
      : client.callTool({ name, arguments: args }, options);
  return { client, call };
}

/** Starts a gate on HTTP. `agent` connects a client to it. */
export async function startGate(...args) {
  const child = spawn(process.execPath, [...CLI, 'gate', '--port', '0', '--no-open', ...args]);
  const ended = once(child, 'exit');
  const { said, address } = pageAddressIn(child.stderr);
  const page = await Promise.race([address, ended.then(() => Promise.reject(new Error(said.text)))]);
  const endpoint = new URL('/mcp', page);
  const clients = [];
  return {
    page,
    endpoint,
    said,
    async agent(era = 'session', elicit?) {
      const agent = clientOf(era, elicit);
      await agent.client.connect(new (era === 'session' ? StreamableHTTPClientTransport : Http2)(endpoint));
      clients.push(agent.client);
      return agent;
    },
    async stop() {
      await Promise.all(clients.map((client) => client.close()));
      child.kill('SIGINT');
      return (await ended)[0];
    },
  };
}

/** Has a client start a gate on stdio, as an editor does. */
export async function agentOnStdio(era, elicit, ...args) {
  const started = {
    command: process.execPath,
    args: [...CLI, 'gate', '--stdio', '--no-open', ...args],
    stderr: 'pipe',
  };
  const transport = new (era === 'session' ? StdioClientTransport : Stdio2)(started);
  const { address } = pageAddressIn(transport.stderr);
  const agent = clientOf(era, elicit);
  await agent.client.connect(transport);
  return { ...agent, page: await address, stop: () => agent.client.close() };
}

export const textOf = ({ content }) => content.map(({ text }) => text).join('\n');

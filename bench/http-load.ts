import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';

/** A server in a child process, on a loopback port. */
export interface ServerProcess {
  readonly url: string;
  /** Collects its garbage, and reports what is left. */
  inspect(): Promise<{ heap: number; sessions: number }>;
  stop(): void;
}

export async function startServer(name: 'echo' | 'harborview', idleMs = 600_000): Promise<ServerProcess> {
  const child = fork('bench/entries/http-server.ts', [name, String(idleMs)], {
    execArgv: ['--import', 'tsx', '--expose-gc'],
  });
  const [url] = await once(child, 'message');
  return {
    url,
    async inspect() {
      child.send('inspect');
      return (await once(child, 'message'))[0];
    },
    stop: () => child.disconnect(),
  };
}

const agent = new Agent({ keepAlive: true, timeout: 2000 });

/** Opens a Session, and gives a function that calls a tool in it and throws on any error. It is light on purpose. */
export async function openSession(url: string): Promise<(name: string, args: object) => Promise<void>> {
  const headers: Record<string, string> = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  let id = 0;
  async function send(method: string, params: object): Promise<void> {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const body = JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params });
      request(url, { method: 'POST', agent, headers }, resolve).on('error', reject).end(body);
    });
    const body = await text(response);
    if (!body.slice(0, 50).includes('"result":') || /"(isError":true|valid":false|ok":false)/.test(body))
      throw new Error(`${method} got ${body}`);
    headers['mcp-session-id'] ??= String(response.headers['mcp-session-id']);
  }
  await send('initialize', {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  });
  return (name, args) => send('tools/call', { name, arguments: args });
}

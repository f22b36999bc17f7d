import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { inTurns, median, type Figure } from '../figures.ts';

/** Gives the milliseconds from starting a server's process until it has answered `initialize`. */
export async function timeFirstAnswer(args: string[]): Promise<number> {
  const client = new Client({ name: 'bench', version: '1' });
  const started = performance.now();
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }));
  const elapsed = performance.now() - started;
  await client.close();
  return elapsed;
}

/** Compares the start of `pilotage serve --stdio` with that of a bare SDK server. */
export async function stdio(): Promise<Figure[]> {
  const times = await inTurns(15, {
    ours: () => timeFirstAnswer(['lib/cli/main.js', 'serve', '--stdio']),
    baseline: () => timeFirstAnswer(['bench/entries/stdio-server.mjs']),
  });
  return [
    {
      what: '`serve --stdio`: from its start to its first answer',
      unit: 'ms',
      ours: median(times('ours')),
      baseline: median(times('baseline')),
      target: { atMost: 1.5 },
    },
  ];
}

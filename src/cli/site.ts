import { createServer } from 'node:http';
import type { Command } from 'commander';
import { listen } from '../mcp/node/listen.ts';
import { parsePort } from './options.ts';
import { closeOnSignal } from './signals.ts';
import { builtSite, siteBase, siteHandler } from './site-server.ts';

/** Adds `pilotage site`. */
export function addSiteCommand(program: Command): void {
  program
    .command('site')
    .description('serve the built site: the specification, the vectors and the playground')
    .option('--port <number>', 'the port to listen on; 0 picks any free port', parsePort, 4321)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--dir <folder>', 'serve the built site in this folder instead of the packaged site')
    .action(async ({ port, host, dir }: { port: number; host: string; dir?: string }) => {
      const root = builtSite(dir);
      const base = siteBase(root);
      const server = await listen(createServer(siteHandler(root, base)), host, port);
      closeOnSignal(server);
      console.log(`The Pilotage site is at ${server.url}${base} (Ctrl+C stops it)`);
    });
}

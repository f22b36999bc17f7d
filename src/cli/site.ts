import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { listen } from '../mcp/node/listen.ts';
import { UsageError } from './exit.ts';
import { parsePort } from './options.ts';
import { closeOnSignal } from './signals.ts';
import { siteBase, siteHandler } from './site-server.ts';

const BUILT_SITE = fileURLToPath(new URL('../../dist', import.meta.url));

/** Adds `pilotage site`. */
export function addSiteCommand(program: Command): void {
  program
    .command('site')
    .description('serve the built site: the specification, the vectors and the playground')
    .option('--port <number>', 'the port; 0 takes any free one', parsePort, 4321)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--dir <folder>', 'another build of the site than the one in the package')
    .action(async ({ port, host, dir }: { port: number; host: string; dir?: string }) => {
      const root = resolve(dir ?? BUILT_SITE);
      if (!existsSync(join(root, 'index.html')))
        throw new UsageError(`${root} holds no built site. Run "npm run build".`);
      const base = siteBase(root);
      const server = await listen(createServer(siteHandler(root, base)), host, port);
      closeOnSignal(server);
      console.log(`The Pilotage site is at ${server.url}${base} (Ctrl+C stops it)`);
    });
}

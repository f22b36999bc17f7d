#!/usr/bin/env node
import { CommanderError } from 'commander';
import { ListenError } from '../mcp/node/listen.ts';
import { EXIT, UsageError } from './exit.ts';
import { createProgram } from './program.ts';

// A reader such as `head` may stop listening early. The command still finishes, so that its exit status is true.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

try {
  const program = await createProgram(process.argv[2]);
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.usage;
  } else if (error instanceof UsageError || error instanceof ListenError) {
    console.error(`pilotage: ${error.message}`);
    process.exitCode = EXIT.usage;
  } else {
    throw error;
  }
}

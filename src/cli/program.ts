import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addAuditCommand } from './audit.ts';
import { addCheckCommand } from './check.ts';
import { addConformanceCommand } from './conformance.ts';
import { addInspectCommand } from './inspect.ts';
import { addServeCommand } from './serve.ts';
import { addSiteCommand } from './site.ts';

/** Builds the `pilotage` command. */
export function createProgram(): Command {
  const program = new Command('pilotage')
    .description(
      'Read the Pilotage specification, serve its example servers, check flows, inspect or test a server, and audit a wire log.',
    )
    .version(manifest.version)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('afterAll', '\nExit status: 0 fine, 1 findings, 2 bad usage or unreachable.');
  addSiteCommand(program);
  addServeCommand(program);
  addInspectCommand(program);
  addCheckCommand(program);
  addConformanceCommand(program);
  addAuditCommand(program);
  return program;
}

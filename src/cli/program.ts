import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };

/** The subcommands, in the order of the help. To add one, give it a file that defines it and a line here. */
const COMMANDS: Record<string, () => Promise<(program: Command) => void>> = {
  site: async () => (await import('./site.ts')).addSiteCommand,
  serve: async () => (await import('./serve.ts')).addServeCommand,
  inspect: async () => (await import('./inspect.ts')).addInspectCommand,
  gate: async () => (await import('./gate.ts')).addGateCommand,
  check: async () => (await import('./check.ts')).addCheckCommand,
  conformance: async () => (await import('./conformance.ts')).addConformanceCommand,
  audit: async () => (await import('./audit.ts')).addAuditCommand,
};

/**
 * Builds the `pilotage` command. If its first argument names a subcommand, only that one's code is loaded, because
 * some MCP hosts give a stdio server just a second to answer. Otherwise all are, for the help and its suggestions.
 */
export async function createProgram(firstArgument = ''): Promise<Command> {
  const program = new Command('pilotage')
    .description(
      'Read the Pilotage specification, serve its example servers, gate an agent, check flows, inspect or test a server, and audit a wire log.',
    )
    .version(manifest.version)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText(
      'afterAll',
      '\nExit status: 0 if no problem was found, 1 if problems were found, 2 for bad usage or an unreachable server.',
    );
  const isNamed = Object.hasOwn(COMMANDS, firstArgument);
  for (const [name, load] of Object.entries(COMMANDS)) {
    if (isNamed && name !== firstArgument) continue;
    const addCommand = await load();
    addCommand(program);
  }
  return program;
}

import { Option, type Command } from 'commander';
import { readFile } from 'node:fs/promises';
import { knownId } from '../conformance/baseline.ts';
import { formatResult, runVectors, UnreachableError, vectorById, type HarnessOptions } from '../conformance/index.ts';
import { isRuleId } from '../conformance/rules/requirements.ts';
import { messageOf } from '../protocol/wording.ts';
import { addReportOptions, prepareReport, type ReportOptions } from './conformance-report.ts';
import { chooseTargets, type TargetOptions } from './conformance-targets.ts';
import { EXIT, UsageError } from './exit.ts';
import { chooseHost } from './host/target.ts';
import { collect, wholeNumber } from './options.ts';

const TEMPLATES = {
  mjs: new URL('../../vectors/binding.mjs', import.meta.url),
  json: new URL('../../vectors/binding.json', import.meta.url),
};

interface ConformanceOptions extends TargetOptions, ReportOptions {
  only?: string[];
  template?: keyof typeof TEMPLATES;
  host?: true;
}

/** Adds `pilotage conformance`. */
export function addConformanceCommand(program: Command): void {
  const command = program
    .command('conformance')
    .description(
      'run the vectors (the published test cases) and check every rule, on this package’s servers and Host or on your own server',
    )
    .usage('[options] [-- COMMAND...]')
    .argument('[command...]', 'after "--", the command that starts a server on stdio or, with --host, a Host')
    .option('--endpoint <url>', 'a Streamable HTTP endpoint to test; its programs really run, so use a test instance')
    .option('--header <"name: value">', 'a header for every request to the endpoint; may be repeated', collect)
    .option(
      '--other-env <NAME=VALUE>',
      'an environment variable that makes the command serve a second caller; may be repeated',
      collect,
    )
    .option(
      '--other-arg <argument>',
      'an extra argument that makes the command serve a second caller; may be repeated',
      collect,
    )
    .option('--stateless', 'speak MCP 2026-07-28 to the server, even if it also supports Sessions')
    .option(
      '--binding <name|file>',
      'the test programs for the server’s Language: "harborview" (the default for your server), "logbook", or a .json or .mjs file',
    )
    .option('--only <id>', 'try just this vector or rule; may be repeated', collect)
    .option('--timeout <seconds>', 'how long to wait for each answer from the server', wholeNumber(1, 600), 10);
  addReportOptions(command)
    .addOption(
      new Option(
        '--template [format]',
        'print Harborview’s test programs as a file to adapt for --binding, and run nothing',
      )
        .choices(Object.keys(TEMPLATES))
        .preset('mjs')
        .conflicts(['endpoint', 'binding']),
    )
    .addOption(
      new Option('--host', 'test the command as a Host, against scripted servers').conflicts([
        'endpoint',
        'header',
        'otherEnv',
        'otherArg',
        'stateless',
        'binding',
        'template',
      ]),
    )
    .action(conformance);
}

function chooseChecks(written: readonly string[]): Pick<HarnessOptions, 'vectors' | 'rules'> {
  try {
    const ids = [...new Set(written.flatMap((list) => list.split(',')).map(knownId))];
    return { vectors: ids.filter((id) => !isRuleId(id)).map(vectorById), rules: ids.filter(isRuleId) };
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

async function conformance(command: string[], options: ConformanceOptions): Promise<void> {
  if (options.template) return void process.stdout.write(await readFile(TEMPLATES[options.template]));
  const { only, reporter, site } = options;
  const print = await prepareReport(options);
  const checks = only && chooseChecks(only);
  let hasResults = false;
  try {
    const report = await runVectors({
      ...(await (options.host ? chooseHost(command, options.timeout) : chooseTargets(options, command))),
      ...checks,
      onResult(result) {
        hasResults = true;
        if (reporter === 'text') console.log(formatResult(result, site));
      },
    });
    process.exitCode = (await print(report)) ? EXIT.fine : EXIT.findings;
  } catch (error) {
    if (!(error instanceof UnreachableError)) throw error;
    // A CI job that finds no JUnit file, or an empty one, hides the cause.
    if (error.report && (hasResults || reporter === 'junit')) await print(error.report);
    await new Promise((resolve) => process.stderr.write(`pilotage: ${error.message}\n`, resolve));
    process.exitCode = EXIT.usage;
  }
  // A binding may have left a connection to its database open, which would keep the process alive.
  process.exit();
}

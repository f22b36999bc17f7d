import { Option, type Command } from 'commander';
import { readFile } from 'node:fs/promises';
import { formatJson, formatJunit, formatResult, formatSummary } from '../conformance/index.ts';
import { runVectors, UnreachableError, vectorById, type Vector } from '../conformance/index.ts';
import { DEFAULT_SITE } from '../conformance/reporters/links.ts';
import { chooseTargets, type TargetOptions } from './conformance-targets.ts';
import { EXIT, UsageError } from './exit.ts';
import { collect, httpUrl, wholeNumber } from './options.ts';

const TEMPLATE = new URL('../../vectors/binding.mjs', import.meta.url);
const REPORTERS = { text: formatSummary, json: formatJson, junit: formatJunit };

interface ConformanceOptions extends TargetOptions {
  only?: string[];
  reporter: keyof typeof REPORTERS;
  site: string;
  template?: true;
}

/** Adds `pilotage conformance`. */
export function addConformanceCommand(program: Command): void {
  program
    .command('conformance')
    .description('run the conformance vectors on this package’s servers and Host, or on your own server')
    .option('--endpoint <url>', 'a Streamable HTTP endpoint to test; its programs really run, so use a test instance')
    .option('--header <"name: value">', 'a header for every request to the endpoint; may be repeated', collect)
    .option('--binding <name|file>', '"harborview" (the default for an endpoint), "logbook", or an .mjs file')
    .option('--only <id>', 'run just this vector; may be repeated', collect)
    .addOption(new Option('--reporter <format>', 'the report').choices(Object.keys(REPORTERS)).default('text'))
    .option('--timeout <seconds>', 'how long to wait for each answer of the endpoint', wholeNumber(1, 600), 10)
    .option('--site <url>', 'the copy of the specification that reports link to', DEFAULT_SITE)
    .addOption(
      new Option('--template', 'print Harborview’s binding, to copy, and run nothing').conflicts([
        'endpoint',
        'binding',
      ]),
    )
    .action(conformance);
}

function chooseVectors(ids: readonly string[]): Vector[] {
  try {
    return [...new Set(ids.flatMap((list) => list.split(',')).map(vectorById))];
  } catch (error) {
    throw error instanceof Error ? new UsageError(error.message) : error;
  }
}

async function conformance(options: ConformanceOptions): Promise<void> {
  if (options.template) return void process.stdout.write(await readFile(TEMPLATE));
  const { only, reporter } = options;
  const site = httpUrl('--site', options.site).href;
  const vectors = only && chooseVectors(only);
  const report = await runVectors({
    ...(await chooseTargets(options)),
    vectors,
    onResult: (result) => reporter === 'text' && console.log(formatResult(result, site)),
  }).catch((error: unknown) => {
    throw error instanceof UnreachableError ? new UsageError(error.message) : error;
  });
  process.exitCode = report.summary.failed > 0 ? EXIT.findings : EXIT.fine;
  // A binding may have left a connection to its database open, which would keep the process alive.
  process.stdout.write(`${REPORTERS[reporter](report, site)}\n`, () => process.exit());
}

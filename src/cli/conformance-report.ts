import { Option, type Command } from 'commander';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { formatBaseline, formatJson, formatJunit, formatMarkdown, formatSummary } from '../conformance/index.ts';
import { hasFailed, readBaseline, withBaseline, type Statement } from '../conformance/index.ts';
import { DEFAULT_SITE } from '../conformance/reporters/links.ts';
import { messageOf } from '../protocol/wording.ts';
import { UsageError } from './exit.ts';
import { readTextFile } from './files.ts';
import { httpUrl } from './options.ts';

const REPORTERS = { text: formatSummary, json: formatJson, junit: formatJunit, markdown: formatMarkdown };

/** The flags of every command that ends in a statement. */
export interface ReportOptions {
  reporter: keyof typeof REPORTERS;
  site: string;
  baseline?: string;
  updateBaseline?: true;
}

export function addReportOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--reporter <format>', 'the format of the report').choices(Object.keys(REPORTERS)).default('text'),
    )
    .option(
      '--baseline <file>',
      'a file of known failures, one id per line; the run fails only on a failure that is not listed',
    )
    .option('--update-baseline', 'write this run’s failures to the baseline file')
    .option('--site <url>', 'the copy of the specification that reports link to', DEFAULT_SITE);
}

async function loadBaseline({ baseline: file, updateBaseline }: ReportOptions): Promise<string> {
  if (file === undefined) {
    if (updateBaseline)
      throw new UsageError('--update-baseline needs a file to write the known failures to. Add --baseline FILE.');
    return '';
  }
  if (!existsSync(file)) {
    if (updateBaseline) return '';
    throw new UsageError(
      `The baseline file ${file} does not exist. Add --update-baseline to create it from this run’s failures.`,
    );
  }
  const text = await readTextFile(file);
  try {
    readBaseline(text);
    return text;
  } catch (error) {
    throw new UsageError(
      `Cannot use the baseline file ${file}. It must list the ids of known failures, one per line. ${messageOf(error)}`,
    );
  }
}

/** Checks the flags before the work starts. It gives a function that prints a report, and tells whether it is fine. */
export async function prepareReport(options: ReportOptions): Promise<(report: Statement) => Promise<boolean>> {
  const site = httpUrl('--site', options.site).href;
  const { baseline: file, updateBaseline, reporter } = options;
  let known = await loadBaseline(options);
  return async (found) => {
    if (file !== undefined && updateBaseline && found.interrupted === undefined) {
      known = formatBaseline(found, known);
      await writeFile(file, known).catch((error: unknown) => {
        throw new UsageError(`Cannot write the baseline file ${file}. ${messageOf(error)}`);
      });
    }
    const report = file === undefined ? found : withBaseline(found, readBaseline(known));
    await new Promise((resolve) => process.stdout.write(`${REPORTERS[reporter](report, site)}\n`, resolve));
    return !hasFailed(report);
  };
}

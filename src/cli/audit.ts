import type { Command } from 'commander';
import { audit, readWireFile } from '../conformance/index.ts';
import { count } from '../protocol/wording.ts';
import { addReportOptions, prepareReport, type ReportOptions } from './conformance-report.ts';
import { EXIT, UsageError } from './exit.ts';
import { readTextFile } from './files.ts';

const MOST_LINES_NAMED = 10;

/** Adds `pilotage audit`. */
export function addAuditCommand(program: Command): void {
  const command = program
    .command('audit')
    .description('check a wire log (a record of JSON-RPC messages) against the rules of the specification')
    .argument(
      '<file>',
      'a file with one JSON-RPC message per line, as the playground exports them; "-" is standard input',
    );
  addReportOptions(command).action(auditFile);
}

function lineList(lines: readonly number[]): string {
  const more = lines.length > MOST_LINES_NAMED ? ` and ${lines.length - MOST_LINES_NAMED} more` : '';
  return `${lines.length === 1 ? 'line' : 'lines'} ${lines.slice(0, MOST_LINES_NAMED).join(', ')}${more}`;
}

async function auditFile(file: string, options: ReportOptions): Promise<void> {
  const print = await prepareReport(options);
  const name = file === '-' ? 'standard input' : file;
  const { log, damaged, ignored } = readWireFile(await readTextFile(file));
  if (!log.some(({ request }) => request !== undefined)) {
    const found = log.length > 0 ? 'has answers and no requests' : 'has no JSON-RPC message';
    throw new UsageError(
      `${name} ${found}. A wire log must hold the messages of both the client and the server, one per line. The playground’s Export writes such a file.`,
    );
  }
  const notices = [
    `Read ${count(log.length, 'exchange')}.`,
    'A rule is tested only if the log has an exchange that the rule applies to. Some rules need special requests, which only `pilotage conformance` sends.',
    'A log cannot show whether a Host has a risk gate, because no approval passes over the wire. To judge a Host, use `pilotage conformance --host`.',
    ...(ignored.length > 0 ? [`Skipped text that is not a JSON-RPC message, on ${lineList(ignored)}.`] : []),
    ...(damaged.length > 0
      ? [
          `Could not read ${lineList(damaged)}: a message there is cut off, nested too deeply or not JSON, and was not judged.`,
        ]
      : []),
  ];
  const isFine = await print(audit(log, name, notices));
  // A message that was not judged might have broken a rule.
  const isUnread = damaged.length > 0 || log.some(({ isMixed }) => isMixed);
  process.exitCode = !isFine ? EXIT.findings : isUnread ? EXIT.usage : EXIT.fine;
}

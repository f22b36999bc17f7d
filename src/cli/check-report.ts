import { plannedDevices } from '../engines/harborview/grammar/index.ts';
import type { Plan, PlanStep } from '../host/index.ts';
import { needsApproval } from '../protocol/risk.ts';
import { count } from '../protocol/wording.ts';
import type { Marker } from '../text/text.ts';

/** A marker with its place in a file. Lines and columns count from 1, and the end is exclusive. */
export interface FileDiagnostic extends Omit<Marker, 'range' | 'fix'> {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** What there is to say about one file. Only a valid flow has a plan, and `error` says why a file could not be read. */
export interface FileReport {
  file: string;
  valid: boolean;
  diagnostics: FileDiagnostic[];
  plan?: Plan;
  error?: string;
}

/** Keeps a flow's own text from moving the cursor or colouring the terminal. */
const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Says which arm and which loop a step is in. */
function whereIs({ arm, loop }: PlanStep): string {
  return [arm && `${arm.label} of ${arm.branch}`, loop !== undefined && `in loop ${loop}`].filter(Boolean).join(', ');
}

function planLines({ steps }: Plan): string[] {
  const rows = steps.map((step) => [printable(step.id), step.risk, plannedDevices(step).join(', '), whereIs(step)]);
  const table = [['step', 'risk', 'calls', 'where'], ...rows];
  const width = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
  return table.map((row) => `  ${row.map((cell, column) => cell.padEnd(width(column))).join('  ')}`.trimEnd());
}

function summary({ valid, diagnostics, plan }: FileReport): string {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - errors;
  return [
    valid ? 'valid' : `invalid, ${count(errors, 'error')}`,
    warnings > 0 && count(warnings, 'warning'),
    plan && `${count(plan.steps.length, 'step')}, highest risk ${plan.max_risk}`,
    plan && needsApproval(plan.max_risk_hints) && 'needs approval to run',
  ]
    .filter(Boolean)
    .join(', ');
}

/** Writes a report for a terminal: `file:line:column` for each diagnostic, then the summary, then the plan. */
export function printReport(report: FileReport): string {
  const { file, diagnostics, plan } = report;
  const lines = diagnostics.flatMap(({ line, column, severity, code, message, hint }) => [
    `${file}:${line}:${column}: ${severity} ${code}: ${message}`,
    ...(hint === undefined ? [] : [`  hint: ${hint}`]),
  ]);
  return [...lines, `${file}: ${summary(report)}`, ...(plan ? planLines(plan) : [])].map(printable).join('\n');
}

import { plannedDevices } from '../engines/harborview/grammar/index.ts';
import type { Plan, PlanStep } from '../host/index.ts';
import { needsApproval } from '../protocol/risk.ts';
import { count } from '../protocol/wording.ts';
import type { Verdict } from './check-flow.ts';

/** The verdict on a file. `error` says why it could not be read. */
export interface FileReport extends Verdict {
  file: string;
  error?: string;
}

/** Keeps a flow's own text from moving the cursor or colouring the terminal. */
const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Says which arm and which loop a step is in. */
function placeOf({ arm, loop }: PlanStep): string {
  return [arm && `${arm.label} of ${arm.branch}`, loop !== undefined && `in loop ${loop}`].filter(Boolean).join(', ');
}

function planLines({ steps }: Plan): string[] {
  const rows = steps.map((step) => [printable(step.id), step.risk, plannedDevices(step).join(', '), placeOf(step)]);
  const table = [['step', 'risk', 'calls', 'where'], ...rows];
  const width = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
  return table.map((row) => `  ${row.map((cell, column) => cell.padEnd(width(column))).join('  ')}`.trimEnd());
}

function summary({ valid, diagnostics, plan }: Verdict): string {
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

/** Writes a report for a terminal: `file:line:column` for each finding, then the verdict, then the plan. */
export function printReport(report: FileReport): string {
  const { file, diagnostics, plan } = report;
  const findings = diagnostics.flatMap(({ line, column, severity, code, message, hint }) => [
    `${file}:${line}:${column}: ${severity} ${code}: ${message}`,
    ...(hint === undefined ? [] : [`  hint: ${hint}`]),
  ]);
  return [...findings, `${file}: ${summary(report)}`, ...(plan ? planLines(plan) : [])].map(printable).join('\n');
}

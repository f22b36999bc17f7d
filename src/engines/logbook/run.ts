import { failure, SUCCESS, type Recorder, type RunResult } from '../../server/index.ts';
import type { QueryStatement } from './check.ts';
import type { Cell } from './tables.ts';

type Row = Record<string, Cell | undefined>;

/** Runs the statements in order. A Run that stops after a statement, or at a bound, is `partial` (partial-failure-response). */
export function runQuery(statements: readonly QueryStatement[], day: unknown, trace: Recorder): RunResult {
  const output: Record<string, unknown> = {};
  for (const [index, statement] of statements.entries()) {
    const overBudget = trace.exhausted();
    if (overBudget) return { outcome: failure('partial', overBudget) };

    const step = { id: `stmt-${index + 1}`, calls: statement.table.id };
    const rows = matchingRows(statement, day);
    if (statement.verb === 'average' && rows.length === 0) {
      const reason = `${step.id} matches no row, so it has no average. Loosen its conditions.`;
      trace.step({ ...step, outcome: failure('error', reason) });
      return { outcome: failure(index === 0 ? 'error' : 'partial', reason) };
    }
    output[step.id] = RESULTS[statement.verb](rows, statement);
    trace.step({ ...step, output: output[step.id] });
  }
  return { outcome: SUCCESS, output };
}

const RESULTS: Record<QueryStatement['verb'], (rows: readonly Row[], statement: QueryStatement) => unknown> = {
  list: (rows, { limit }) => rows.slice(0, limit),
  count: (rows) => rows.length,
  average: (rows, { column = '' }) => rows.reduce((sum, row) => sum + Number(row[column]), 0) / rows.length,
};

function matchingRows({ table, conditions }: QueryStatement, day: unknown): Row[] {
  const names = Object.keys(table.columns);
  return table.rows
    .filter(([rowDay]) => rowDay === day)
    .map(([, ...cells]): Row => Object.fromEntries(names.map((name, index) => [name, cells[index]])))
    .filter((row) => conditions.every(({ column, compare, value }) => compare(row[column] ?? '', value)));
}

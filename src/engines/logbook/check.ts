import { isExactLiteral } from '../../protocol/numbers.ts';
import { closestNames, didYouMean, hasErrors, quote, quoteAll, RESERVED_CODES } from '../../server/index.ts';
import type { Checked, RepairableDiagnostic as Diagnostic, TextRange } from '../../server/index.ts';
import { valuesOf, type Cell, type Table } from './tables.ts';
import { readTime, TIME_COLUMN } from './times.ts';
import { advance, START, statementTokens, VERBS, type QueryToken } from './tokens.ts';

export const CODES = ['syntax_error', 'unknown_table', 'unknown_column', 'type_error', ...RESERVED_CODES] as const;
export const MOST_STATEMENTS = 20;
export const MOST_ROWS = 100;
export const MOST_DIAGNOSTICS = 100;

export const COMPARISONS = {
  '=': (a: Cell, b: Cell): boolean => a === b,
  '!=': (a: Cell, b: Cell): boolean => a !== b,
  '<': (a: Cell, b: Cell): boolean => a < b,
  '<=': (a: Cell, b: Cell): boolean => a <= b,
  '>': (a: Cell, b: Cell): boolean => a > b,
  '>=': (a: Cell, b: Cell): boolean => a >= b,
};

export interface Condition {
  readonly column: string;
  readonly compare: (a: Cell, b: Cell) => boolean;
  readonly value: Cell;
}

export interface QueryStatement {
  readonly verb: (typeof VERBS)[number];
  readonly table: Table;
  /** What `average` averages. */
  readonly column?: string;
  readonly conditions: readonly Condition[];
  readonly limit: number;
}

function error(code: (typeof CODES)[number], path: TextRange, message: string, hint: string): Diagnostic {
  return { severity: 'error', code, path, message, hint };
}

function warning(path: TextRange, message: string, hint: string): Diagnostic {
  return { ...error('constraint', path, message, hint), severity: 'warning' };
}

/** Offers the names closest to a word, if any is close, in place of a diagnostic's hint. */
function respell(diagnostic: Diagnostic, word: string, known: readonly string[]): Diagnostic {
  const closest = closestNames(word, known);
  const hint = didYouMean(closest);
  return hint ? { ...diagnostic, hint, repairs: closest.map((value) => ({ op: 'replace', value })) } : diagnostic;
}

/** Keeps the first diagnostics. One last one counts the rest. */
function bounded(diagnostics: Diagnostic[]): Diagnostic[] {
  const [next, ...others] = diagnostics.slice(MOST_DIAGNOSTICS);
  if (!next) return diagnostics;
  const message = `Further diagnostics not listed: ${others.length + 1}.`;
  const hint = 'Repair the ones above, then validate again to see the rest.';
  return [
    ...diagnostics.slice(0, MOST_DIAGNOSTICS),
    { severity: 'error', code: 'constraint', path: next.path, message, hint },
  ];
}

/** Checks a query against the tables that the caller can see. Each statement is checked, whatever the others hold. */
export function checkQuery(query: unknown, tables: readonly Table[]): Checked<QueryStatement[]> {
  const text = typeof query === 'string' ? query : '';
  const whole = { start: START, end: advance(START, text) };
  const statements = statementTokens(text);
  if (statements.length === 0) {
    return {
      diagnostics: [error('syntax_error', whole, 'There is no statement.', 'Send text such as "count doors".')],
    };
  }
  if (statements.length > MOST_STATEMENTS) {
    const message = `A query may have at most ${MOST_STATEMENTS} statements, but this query has ${statements.length}.`;
    return { diagnostics: [error('constraint', whole, message, 'Split it into several queries.')] };
  }
  const diagnostics: Diagnostic[] = [];
  const program = statements.flatMap((tokens) => new StatementReader(tokens, tables, diagnostics).read() ?? []);
  return hasErrors(diagnostics) ? { diagnostics: bounded(diagnostics) } : { diagnostics, program };
}

/** Reads one statement. After a syntax error or an unknown table it gives up on that statement. */
class StatementReader {
  readonly #tokens: readonly QueryToken[];
  readonly #tables: readonly Table[];
  readonly #diagnostics: Diagnostic[];
  #at = 0;

  constructor(tokens: readonly QueryToken[], tables: readonly Table[], diagnostics: Diagnostic[]) {
    this.#tokens = tokens;
    this.#tables = tables;
    this.#diagnostics = diagnostics;
  }

  read(): QueryStatement | undefined {
    const verb = VERBS.find((word) => this.#skip(word));
    if (!verb) return this.#expected(`one of ${quoteAll(VERBS)}`, VERBS);
    const column = verb === 'average' ? this.#take('a column', 'word') : undefined;
    if (verb === 'average' && !(column && (this.#skip('of') || this.#expected('"of"', ['of'])))) return undefined;

    const name = this.#take('a table', 'word');
    const table = this.#tables.find(({ id }) => id === name?.text);
    const ids = this.#tables.map(({ id }) => id);
    if (!table) return name && this.#unknown('table', name, ids);
    if (column) this.#checkType(table, column, 'number', column);

    const conditions: Condition[] = [];
    for (let joint = 'where'; this.#skip(joint); joint = 'and') {
      const condition = this.#condition(table);
      if (!condition) return undefined;
      conditions.push(condition);
    }
    const hasLimit = this.#skip('limit');
    const limit = hasLimit ? this.#limit(verb) : MOST_ROWS;
    if (limit === undefined) return undefined;
    const mayFollow = hasLimit ? [] : [conditions.length > 0 ? 'and' : 'where', 'limit'];
    if (this.#tokens[this.#at]?.kind !== 'end') return this.#expected('";" or the end of the query', mayFollow);
    return { verb, table, column: column?.text, conditions, limit };
  }

  #condition(table: Table): Condition | undefined {
    const column = this.#take('a column', 'word');
    if (!column) return undefined;
    const compare = Object.entries(COMPARISONS).find(([sign]) => this.#skip(sign))?.[1];
    if (!compare) return this.#expected(`one of ${quoteAll(Object.keys(COMPARISONS))}`);
    const value = this.#take('a number, or a string in straight double quotes', 'number', 'string');
    if (!value) return undefined;
    this.#checkType(table, column, value.kind, value);
    if (value.kind === 'number' && !isExactLiteral(value.text)) {
      const message = 'This number is too large or has too many digits to be compared exactly.';
      this.#diagnostics.push(error('constraint', value.range, message, 'Write it with 15 digits at most.'));
    }
    return {
      column: column.text,
      compare,
      value: value.kind === 'number' ? Number(value.text) : this.#text(table, column.text, compare, value),
    };
  }

  /** Reads a string that a column is compared with, and warns of one that will not match what it was meant to. */
  #text(table: Table, column: string, compare: Condition['compare'], { text: quoted, range }: QueryToken): string {
    const text = quoted.slice(1, -1);
    const time = column === TIME_COLUMN ? readTime(text) : undefined;
    if (time !== undefined) return time;
    if (table.columns[column] !== 'string' || this.#diagnostics.length >= MOST_DIAGNOSTICS) return text;

    if (column === TIME_COLUMN) {
      const message = `${quote(text)} is not a time of day, so it is compared as text.`;
      this.#diagnostics.push(warning(range, message, 'Write hours and minutes, such as "09:00" or "21:30".'));
    } else if (compare === COMPARISONS['='] || compare === COMPARISONS['!=']) {
      const held = valuesOf(table, column);
      const meant = held.includes(text) ? [] : closestNames(text, held);
      const hint = didYouMean(meant);
      const repairs = meant.map((value) => ({ op: 'replace', value: `"${value}"` }) as const);
      const message = `No row has ${quote(text)} as its ${quote(column)}.`;
      if (hint) this.#diagnostics.push({ ...warning(range, message, hint), repairs });
    }
    return text;
  }

  #limit(verb: QueryStatement['verb']): number | undefined {
    const token = this.#take('a number', 'number');
    if (!token) return undefined;
    const limit = Number(token.text);
    if (!Number.isInteger(limit) || limit < 1 || limit > MOST_ROWS) {
      const hint = `Give a whole number from 1 to ${MOST_ROWS}.`;
      this.#diagnostics.push(error('constraint', token.range, 'This limit is out of range.', hint));
    } else if (verb !== 'list') {
      this.#diagnostics.push(warning(token.range, `A limit has no effect on "${verb}".`, 'Leave it out.'));
    }
    return limit;
  }

  #checkType({ columns }: Table, column: QueryToken, needed: string, blamed: QueryToken): void {
    if (/^(day|date)$/i.test(column.text)) {
      const hint =
        'A query reads the one day that its context names. Set "day" in the context, and leave this column out.';
      return void this.#diagnostics.push(
        error('unknown_column', column.range, `No column ${quote(column.text)}.`, hint),
      );
    }
    if (!Object.hasOwn(columns, column.text)) return this.#unknown('column', column, Object.keys(columns));
    const type = columns[column.text];
    if (type === needed) return;
    const wanted = column.text === TIME_COLUMN ? 'time in double quotes, such as "09:00"' : type;
    const hint = blamed === column ? 'Average a column of numbers.' : `Compare it with a ${wanted}.`;
    this.#diagnostics.push(error('type_error', blamed.range, `${quote(column.text)} holds a ${type}.`, hint));
  }

  #unknown(what: 'table' | 'column', { text, range }: QueryToken, known: readonly string[]): undefined {
    const unknown = error(
      `unknown_${what}`,
      range,
      `No ${what} ${quote(text)}.`,
      `The ${what}s are ${quoteAll(known)}.`,
    );
    this.#diagnostics.push(this.#diagnostics.length < MOST_DIAGNOSTICS ? respell(unknown, text, known) : unknown);
    return undefined;
  }

  #skip(text: string): boolean {
    const isNext = this.#tokens[this.#at]?.text.toLowerCase() === text;
    if (isNext) this.#at++;
    return isNext;
  }

  #take(what: string, ...kinds: QueryToken['kind'][]): QueryToken | undefined {
    const token = this.#tokens[this.#at];
    if (!token || !kinds.includes(token.kind)) return this.#expected(what);
    this.#at++;
    return token;
  }

  #expected(what: string, keywords: readonly string[] = []): undefined {
    const token = this.#tokens[this.#at];
    if (!token) throw new Error('A statement was read past its end token.');
    const message =
      token.kind === 'end' ? 'The statement ends too early.' : `${quote(token.text)} is not allowed here.`;
    const unexpected = error('syntax_error', token.range, message, `Write ${what}.`);
    this.#diagnostics.push(token.kind === 'word' ? respell(unexpected, token.text, keywords) : unexpected);
    return undefined;
  }
}

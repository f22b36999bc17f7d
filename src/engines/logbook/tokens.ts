import type { TextPosition, TextRange } from '../../server/index.ts';

/** A piece of a query. An `end` token closes each statement: its semicolon, or the end of the text. */
export interface QueryToken {
  readonly kind: 'word' | 'number' | 'string' | 'sign' | 'end';
  readonly text: string;
  readonly range: TextRange;
  /** The same range, as offsets. */
  readonly start: number;
  readonly end: number;
}

export const VERBS = ['list', 'count', 'average'] as const;
export const KEYWORDS = [...VERBS, 'of', 'where', 'and', 'limit'];

/** What a query is made of. The first that matches wins, and case does not matter. */
export const PIECES = {
  space: /\s+/,
  comment: /--[^\r\n]*/,
  word: /[a-z_]\w*/,
  number: /-?\d+(?:\.\d+)?/,
  string: /"[^"\r\n]*"/,
  end: /;/,
  sign: /[<>!]=|./,
};

const GROUPS = Object.entries(PIECES).map(([name, { source }]) => `(?<${name}>${source})`);
const PIECE = new RegExp(GROUPS.join('|'), 'gisu');
const KINDS = ['word', 'number', 'string', 'end', 'sign'] as const;

/** Moves a position over a text. Columns count UTF-16 code units, and ranges end exclusively. */
export function advance({ line, column }: TextPosition, text: string): TextPosition {
  const lines = text.split(/\r\n?|\n/);
  const rest = lines.at(-1)?.length ?? 0;
  return { line: line + lines.length - 1, column: (lines.length === 1 ? column : 1) + rest };
}

export const START: TextPosition = { line: 1, column: 1 };

/** Cuts a query into the tokens of each statement that has any. */
export function statementTokens(query: string): QueryToken[][] {
  const statements: QueryToken[][] = [];
  let tokens: QueryToken[] = [];
  let start = START;
  const add = (token: QueryToken): void => {
    tokens.push(token);
    if (token.kind !== 'end') return;
    if (tokens.length > 1) statements.push(tokens);
    tokens = [];
  };
  for (const { 0: text, index, groups = {} } of query.matchAll(PIECE)) {
    const end = advance(start, text);
    const kind = KINDS.find((name) => groups[name] !== undefined);
    if (kind) add({ kind, text, range: { start, end }, start: index, end: index + text.length });
    start = end;
  }
  add({ kind: 'end', text: '', range: { start, end: start }, start: query.length, end: query.length });
  return statements;
}

import type { Range } from './text.ts';

/** `misquoted` is a string in curly or single quotes; a `word` is a number, a keyword or anything else unquoted. */
export type TokenKind = 'string' | 'misquoted' | 'comment' | 'punctuation' | 'word';

export interface Token extends Range {
  kind: TokenKind;
  text: string;
}

const TOKEN = new RegExp(
  [
    /"[^"\\\r\n]*(?:\\.?[^"\\\r\n]*)*"?/,
    /[“”„«»][^“”«»"\r\n]*[“”«»"]?/,
    /['‘’][^\r\n]*?(?:['‘’](?=[ \t]*(?:[,:}\]]|$))|$)/,
    /\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|(?![^]))/,
    /[{}[\]:,]/,
    /[^\s\u200B-\u200D\u2060{}[\]:,"“”„«»/]+|\//,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

function kindOf(text: string): TokenKind {
  const first = text.charAt(0);
  if (first === '"') return 'string';
  if ('{}[]:,'.includes(first)) return 'punctuation';
  if ("“”„«»'‘’".includes(first)) return 'misquoted';
  return first === '/' && text.length > 1 ? 'comment' : 'word';
}

/** Splits any text into tokens. All that lies between them is white space, of any width. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    tokens.push({ kind: kindOf(match[0]), text: match[0], start: match.index, end: TOKEN.lastIndex });
  }
  return tokens;
}

/** Gives what stands between the quotes of a string, which may lack its closing one. */
export function unquoted(token: Token): string {
  if (token.kind === 'word') return token.text;
  return token.text.slice(1).replace(token.kind === 'string' ? /"$/ : /["“”«»'‘’]$/, '');
}

/** Tells a string or comment that runs on because its end is missing. */
export function isUnclosed({ kind, text }: Token): boolean {
  if (kind === 'comment') return text.startsWith('/*') && !text.slice(2).endsWith('*/');
  if (kind === 'misquoted') return !/.["“”«»'‘’]$/.test(text);
  return kind === 'string' && !text.slice(1).replace(/\\./g, '').endsWith('"');
}

/** Tells `{` and `[`. */
export function opens(token: Token | undefined): boolean {
  return token?.text === '{' || token?.text === '[';
}

/** Tells `}` and `]`. */
export function closes(token: Token | undefined): boolean {
  return token?.text === '}' || token?.text === ']';
}

/** Finds the innermost bracket that is still open at an offset. */
export function openBracket(tokens: readonly Token[], offset: number): Token | undefined {
  const open: Token[] = [];
  for (const token of tokens) {
    if (token.start >= offset) break;
    if (opens(token)) open.push(token);
    else if (closes(token)) open.pop();
  }
  return open.at(-1);
}

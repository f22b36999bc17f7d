import type { Range } from './text.ts';

/** `misquoted` is a string in curly or single quotes; a `word` is a number, a keyword or anything else unquoted. */
export type TokenKind = 'string' | 'misquoted' | 'comment' | 'punctuation' | 'word';

export interface Token extends Range {
  kind: TokenKind;
  text: string;
}

const TOKEN = new RegExp(
  [
    // A string that was opened straight and closed curly ends at the curly quote, if JSON plainly goes on from there.
    /"[^"\\\r\n“”]*[“”](?=[ \t]*(?::[ \t]*[“”„{[\d]|:[ \t]*"[\w$]|,[ \t]*(?:"[\w$]+["”]|[“„][\w$]+["”])[ \t]*:|[,}\] \t]*$))/,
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
  if (first === '"') return text.endsWith('”') || text.endsWith('“') ? 'misquoted' : 'string';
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

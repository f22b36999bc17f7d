// The one highlighter of programs and JSON. It works a line at a time, so an edit costs only the lines that it touches.

export type Colour = 'key' | 'string' | 'path' | 'number' | 'keyword' | 'comment' | 'punctuation';

/** What a Language looks like. */
export interface Grammar {
  /** A global expression whose groups are named for colours. What it matches outside them stays plain. */
  readonly tokens: RegExp;
  readonly lineComment?: string;
  /** What opens and closes a comment of several lines. `tokens` must match it as far as its line goes. */
  readonly blockComment?: [open: string, close: string];
}

/** A stretch of a line, in one colour or in none. */
export interface Span {
  readonly text: string;
  readonly colour?: Colour;
}

export const COLOURS: readonly Colour[] = ['key', 'string', 'path', 'number', 'keyword', 'comment', 'punctuation'];

/** Makes a grammar's `tokens`. The first rule that matches wins, and `plain` is what no later rule may colour. */
export function tokenRules(rules: { [colour in Colour | 'plain']?: RegExp }, flags = ''): RegExp {
  const groups = Object.entries(rules).map(([name, { source }]) => `(?<${name}>${source})`);
  return new RegExp(groups.join('|'), `g${flags}`);
}

/** Describes JSON with comments. Strings that start as `path` does stand out. */
export function jsonGrammar(path?: RegExp): Grammar {
  const rest = /[^"\\\n]*(?:\\.[^"\\\n]*)*/.source;
  return {
    tokens: tokenRules({
      comment: /\/\/.*|\/\*.*?(?:\*\/|$)/,
      key: new RegExp(`"${rest}"(?=\\s*:)`),
      ...(path && { path: new RegExp(`"${path.source}${rest}"?`) }),
      string: new RegExp(`"${rest}"?`),
      number: /-?\b\d[\w.+-]*/,
      keyword: /\b(?:true|false|null)\b/,
      punctuation: /[{}[\]:,]+/,
    }),
    lineComment: '//',
    blockComment: ['/*', '*/'],
  };
}

export const JSON_GRAMMAR = jsonGrammar();

/** Cuts a text into spans that add up to it. It knows nothing of a comment that runs over a line end. */
export function colourSpans(text: string, { tokens }: Grammar = JSON_GRAMMAR): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const { 0: token, index, groups } of text.matchAll(tokens)) {
    if (index > done) spans.push({ text: text.slice(done, index) });
    spans.push({ text: token, colour: COLOURS.find((colour) => groups?.[colour] !== undefined) });
    done = index + token.length;
  }
  return done < text.length ? [...spans, { text: text.slice(done) }] : spans;
}

/** Colours one line of a text, given whether it starts inside a comment, and tells whether it ends inside one. */
export function colourLine(line: string, grammar: Grammar, inComment: boolean): { spans: Span[]; inComment: boolean } {
  if (!grammar.blockComment) return { spans: colourSpans(line, grammar), inComment: false };
  const [open, close] = grammar.blockComment;
  const spans = colourSpans(inComment ? open + line : line, grammar);
  const { text = '', colour } = spans.at(-1) ?? {};
  const staysOpen = colour === 'comment' && text.startsWith(open) && !text.slice(open.length).endsWith(close);
  if (inComment) spans[0] = { text: spans[0]?.text.slice(open.length) ?? '', colour: 'comment' };
  return { spans, inComment: staysOpen };
}

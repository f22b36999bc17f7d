import { Lexer, type Token } from 'marked';

/** The most of a guide that is shown. */
export const LONGEST_GUIDE = 100_000;

/** The lexer's time grows with the square of a block's length, and of the emphases that are opened in it. */
const LONGEST_BLOCK = 16_000;
const MOST_EMPHASIS_WORK = 500 ** 2;

/** Reads a Server's Markdown. What would hold the page up, or nests too deep, is read as one block of plain text. */
export function readMarkdown(markdown: string): Token[] {
  const text = markdown.slice(0, LONGEST_GUIDE);
  const plain = [{ type: 'code', raw: text, text }];
  const blocks = text.split(/\n\s*\n/);
  const work = blocks.reduce((sum, block) => sum + (block.match(/(?<![a-z\d])[*_](?!\s)/gi)?.length ?? 0) ** 2, 0);
  if (work > MOST_EMPHASIS_WORK || blocks.some(({ length }) => length > LONGEST_BLOCK)) return plain;
  return /^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){20}/m.test(text) ? plain : Lexer.lex(text);
}

import { findNodeAtOffset } from 'jsonc-parser';
import { parseSyntax, type Node } from './syntax.ts';
import type { Range } from './text.ts';
import { closes, isUnclosed, openBracket, opens, tokenize, type Token } from './tokens.ts';

/** The place where something is being typed, in a copy of the text that has been mended around it. */
export interface Cursor {
  /** What a completion replaces, in the real text. */
  word: Range;
  /** Whether that word opens with a quote. */
  quoted: boolean;
  /** A key that has its colon already, a key that has none, or a value. */
  role: 'key' | 'new-key' | 'value';
  /** The end of the entry before, if no comma follows it. */
  commaAt: number | undefined;
  /** Whether another entry follows without a comma. */
  commaAfter: boolean;
  root: Node;
  /** The empty string that stands in for the word. */
  node: Node;
}

const isCode = ({ kind }: Token): boolean => kind !== 'comment';

/** Finds the word being typed. A string whose closing quote is yet to come ends at the cursor. */
function wordAt(text: string, tokens: readonly Token[], offset: number): Range | undefined {
  const token = tokens.find(({ start, end }) => start < offset && offset <= end);
  if (!token || token.kind === 'punctuation') return { start: offset, end: offset };
  if (token.kind === 'word') return { start: token.start, end: token.end };
  if (token.kind === 'comment' || (offset === token.end && !isUnclosed(token))) return undefined;
  const lineEnd = offset + text.slice(offset).search(/[\r\n]|$/);
  const runsOn = tokens.some((later) => later.end === lineEnd && later.kind === 'string' && isUnclosed(later));
  return { start: token.start, end: runsOn || isUnclosed(token) ? offset : token.end };
}

/** Makes sense of half-typed text at an offset. In a comment, or outside the JSON, there is none to make. */
export function cursorAt(text: string, offset: number): Cursor | undefined {
  const { body, tokens } = parseSyntax(text);
  const word = offset >= body.start && offset <= body.end ? wordAt(text, tokens, offset) : undefined;
  if (!word) return undefined;

  const before = tokens.findLast((token) => token.end <= word.start && isCode(token));
  const after = tokenize(text.slice(word.end, body.end)).find(isCode);
  const bracket = openBracket(tokens, word.start);
  if (!bracket && (before ?? after)) return undefined;

  const isKey = bracket?.text === '{' && before?.text !== ':';
  const role = !isKey ? 'value' : after?.text === ':' ? 'key' : 'new-key';
  const commaAt = before && !opens(before) && before.text !== ',' && before.text !== ':' ? before.end : undefined;
  const commaAfter = after !== undefined && role !== 'key' && after.text !== ',' && !closes(after);

  const head = text.slice(0, word.start) + (commaAt === undefined ? '' : ',');
  const tail = (role === 'new-key' ? ':0' : '') + (commaAfter ? ',' : '') + text.slice(word.end);
  const { root } = parseSyntax(`${head}""${tail}`);
  const node = root && findNodeAtOffset(root, head.length);
  if (!root || node?.type !== 'string') return undefined;
  const quoted = word.end > word.start && /["'“”„‘’]/.test(text.charAt(word.start));
  return { word: { start: word.start, end: word.end }, quoted, role, commaAt, commaAfter, root, node };
}

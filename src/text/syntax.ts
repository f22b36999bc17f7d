import { parseTree, type Node, type ParseError } from 'jsonc-parser';
import { findBody, type Body } from './fence.ts';
import { applyEdits, type Edit, type Range } from './text.ts';
import { tokenize, unquoted, type Token } from './tokens.ts';

export type { Node };

/** How deep the reader follows brackets. No real program comes near it. */
export const MAX_DEPTH = 200;

/** All that is known of the form of a text, however broken. Every offset counts in that text. */
export interface Syntax {
  body: Body;
  tokens: Token[];
  /** As much of the JSON as could be made out. */
  root: Node | undefined;
  errors: ParseError[];
  /** The bracket that went past `MAX_DEPTH`. */
  tooDeep?: Token;
}

const ODD_SPACE = /[^\S \t\r\n]|[\u200B-\u200D\u2060]/g;

function findTooDeep(tokens: readonly Token[]): Token | undefined {
  const closers: string[] = [];
  return tokens.find(({ kind, text }) => {
    if (kind !== 'punctuation') return false;
    if (text === '{' || text === '[') closers.push(text === '{' ? '}' : ']');
    else if (text === closers.at(-1)) closers.pop();
    return closers.length > MAX_DEPTH;
  });
}

/** Straightens wrong quotes and blanks invisible characters between tokens, without moving anything. */
function mask(text: string, tokens: readonly Token[]): string {
  const edits: Edit[] = [];
  for (const token of tokens) {
    if (token.kind !== 'misquoted') continue;
    const straight = `"${unquoted(token).replace(/["\\]/g, ' ')}"`;
    edits.push({ ...token, text: straight.slice(0, token.text.length) });
  }
  let next = 0;
  for (const { index } of text.matchAll(ODD_SPACE)) {
    while ((tokens[next]?.end ?? Infinity) <= index) next++;
    if (index < (tokens[next]?.start ?? Infinity)) edits.push({ start: index, end: index + 1, text: ' ' });
  }
  return applyEdits(text, edits);
}

let latest: { text: string; syntax: Syntax } | undefined;

/** Parses a text as far as it goes. The latest result is kept, so all who ask about one keystroke share one parse. */
export function parseSyntax(text: string): Syntax {
  if (latest?.text === text) return latest.syntax;
  const body = findBody(text);
  const json = ' '.repeat(body.start) + text.slice(body.start, body.end);
  const tokens = tokenize(json);
  const tooDeep = findTooDeep(tokens);
  const errors: ParseError[] = [];
  const root = tooDeep ? undefined : parseTree(mask(json, tokens), errors, { allowTrailingComma: true });
  latest = { text, syntax: { body, tokens, root, errors, tooDeep } };
  return latest.syntax;
}

/** Gives the range of a node. */
export function rangeOf(node: Node): Range {
  return { start: node.offset, end: node.offset + Math.max(0, node.length) };
}

/** Gives the items of an array, and nothing for any other node. */
export function itemsOf(node: Node | undefined): Node[] {
  return node?.type === 'array' ? (node.children ?? []) : [];
}

/** One member of an object. Half-typed text may give it no value. */
export interface Member {
  name: string;
  key: Node;
  value: Node | undefined;
}

/** Gives the members of an object, and nothing for any other node. */
export function membersOf(node: Node | undefined): Member[] {
  if (node?.type !== 'object') return [];
  const members: Member[] = [];
  for (const { children: [key, value] = [] } of node.children ?? []) {
    if (key) members.push({ name: String(key.value), key, value });
  }
  return members;
}

/** Finds the value of a member. */
export function memberOf(node: Node | undefined, name: string): Node | undefined {
  if (node?.type !== 'object') return undefined;
  return node.children?.find(({ children }) => children?.[0]?.value === name)?.children?.[1];
}

/** Finds the key under which a value stands. */
export function keyOf(node: Node | undefined): Node | undefined {
  return node?.parent?.type === 'property' ? node.parent.children?.[0] : undefined;
}

/** Finds the object or array that holds a key or a value. */
export function containerOf(node: Node | undefined): Node | undefined {
  return node?.parent?.type === 'property' ? node.parent.parent : node?.parent;
}

/** Gives the value of a string node. */
export function stringOf(node: Node | undefined): string | undefined {
  return node?.type === 'string' ? String(node.value) : undefined;
}

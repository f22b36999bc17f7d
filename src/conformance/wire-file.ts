import { REPLY_LIMITS } from '../mcp/index.ts';
import { isArray, isObject, isOneOf, nestsDeeperThan, parseJson, type JsonObject } from '../protocol/json.ts';
import { parseAnswer } from '../protocol/numbers.ts';
import { valueAt } from '../protocol/pointer.ts';
import { Pairing, type FiledExchange } from './pairing.ts';

export type { FiledExchange };

/** A saved wire log, and the lines of it that gave no message. */
export interface WireFile {
  readonly log: readonly FiledExchange[];
  /** Lines that look like a message and cannot be read, such as one that was cut off. */
  readonly damaged: readonly number[];
  /** Lines of other text, such as a title or what a server printed. */
  readonly ignored: readonly number[];
}

const UNREADABLE_REQUEST = [-32700, -32600];

const isMessage = (value: unknown): value is JsonObject =>
  isObject(value) &&
  ('jsonrpc' in value ||
    typeof value.method === 'string' ||
    ('id' in value && ('result' in value || 'error' in value)));

/** The members in which a logger's record may name the client or the connection of its message. */
const CLIENT_MEMBER = /^(mcp[-_]?)?(session|connection|conn|client)([-_]?id)?$/i;

function clientOf(record: JsonObject): string | undefined {
  const names = Object.keys(record).filter((key) => CLIENT_MEMBER.test(key));
  const values = names.map((name) => record[name]).filter((it) => typeof it === 'string' || typeof it === 'number');
  return values.length > 0 ? values.join(' ') : undefined;
}

/** A value may be a message, a batch or an array of them, or a logger's record with messages for members. */
function messagesIn(value: unknown): { message: JsonObject; client?: string }[] {
  return (isArray(value) ? value : [value]).flatMap((item) => {
    if (isMessage(item)) return [{ message: item }];
    if (!isObject(item)) return [];
    const client = clientOf(item);
    return Object.values(item)
      .filter(isMessage)
      .map((message) => ({ message, client }));
  });
}

interface Piece {
  readonly line: number;
  readonly text: string;
}

/** Gives the lines that are not empty. It never holds them all, since a file may have a hundred million. */
function* linesOf(text: string): Generator<Piece> {
  let [line, end] = [1, 0];
  for (const { 0: found, index } of text.matchAll(/[^\r\n]+/g)) {
    for (; end < index; end++) if (text[end] === '\n' || text[end + 1] !== '\n') line++;
    end += found.length;
    yield { line, text: found };
  }
}

/** Cuts a text into its values: one a line, after any prefix of a logger, or laid out over lines as `jq` does. */
function* piecesOf(text: string): Generator<Piece> {
  let open: { line: number; lines: string[]; closer: string } | undefined;
  for (const piece of linesOf(text)) {
    if (open) {
      open.lines.push(piece.text);
      if (!piece.text.startsWith(open.closer)) continue;
      yield { line: open.line, text: open.lines.join('\n') };
      open = undefined;
      continue;
    }
    const [, indent, opener] = /^(\s*)([[{])\s*$/.exec(piece.text) ?? [];
    if (opener) open = { line: piece.line, lines: [piece.text], closer: indent + (opener === '{' ? '}' : ']') };
    else if (piece.text.trim() !== '') yield piece;
  }
  if (open) yield { line: open.line, text: open.lines.join('\n') };
}

function valueIn(text: string): unknown {
  const start = text.search(/(\[\s*)?\{\s*"/);
  const value = start < 0 ? undefined : parseJson(text.slice(start).replace(/,\s*$/, ''), parseAnswer);
  return nestsDeeperThan(value, REPLY_LIMITS.depth) ? undefined : value;
}

/** Reads a log of JSON-RPC messages, and pairs each answer with its request. */
export function readWireFile(text: string): WireFile {
  const pairing = new Pairing();
  const [damaged, ignored]: [number[], number[]] = [[], []];
  /** The piece before this one, if it gave no message, and the list that names it. */
  let unread: (Piece & { list: number[] }) | undefined;

  for (const piece of piecesOf(text)) {
    const messages = messagesIn(valueIn(piece.text));
    for (const { message, client } of messages) {
      const isRefusal = (message.id ?? null) === null && isOneOf(UNREADABLE_REQUEST, valueAt(message, '/error/code'));
      if (isRefusal && unread) {
        // What the Server could not read was sent to it, and is no damage to the file.
        unread.list.pop();
        pairing.add({ request: unread.text, response: message, line: unread.line }, client);
      } else pairing.take(message, piece.line, client);
      unread = undefined;
    }
    if (messages.length > 0) continue;
    unread = { ...piece, list: /"jsonrpc"|^\s*\{/.test(piece.text) ? damaged : ignored };
    unread.list.push(piece.line);
  }
  return { log: pairing.finish(), damaged, ignored };
}

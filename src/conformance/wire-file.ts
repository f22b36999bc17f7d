import { REPLY_LIMITS } from '../mcp/index.ts';
import { isArray, isObject, isOneOf, nestsDeeperThan, parseJson, type JsonObject } from '../protocol/json.ts';
import { valueAt } from '../protocol/pointer.ts';

/** An exchange of a saved log, with the line on which it starts. */
export interface FiledExchange {
  request?: JsonObject | string;
  response?: JsonObject;
  readonly line: number;
}

/** A saved wire log, and the lines of it that gave no message. */
export interface WireFile {
  readonly log: readonly FiledExchange[];
  /** Lines that look like a message and cannot be read, such as one that was cut off. */
  readonly damaged: readonly number[];
  /** Lines of other text, such as a title or what a server printed. */
  readonly ignored: readonly number[];
}

/** What a Server sends of its own accord. Any other method is the Client's. */
const FROM_SERVER = /^(sampling\/|elicitation\/|roots\/list$|notifications\/(?!initialized$|cancelled$|roots\/))/;
const UNREADABLE_REQUEST = [-32700, -32600];

const isMessage = (value: unknown): value is JsonObject =>
  isObject(value) &&
  ('jsonrpc' in value ||
    typeof value.method === 'string' ||
    ('id' in value && ('result' in value || 'error' in value)));

/** A value may be a message, a batch or an array of them, or a logger's record with messages for members. */
function messagesIn(value: unknown): JsonObject[] {
  return (isArray(value) ? value : [value]).flatMap((item) => {
    if (isMessage(item)) return [item];
    return isObject(item) ? Object.values(item).filter(isMessage) : [];
  });
}

/** Cuts a text into its values: one a line, after any prefix of a logger, or laid out over lines as `jq` does. */
function* piecesOf(text: string): Generator<{ line: number; text: string; value: unknown }> {
  const lines = text.split(/\r\n|[\r\n]/);
  for (let index = 0; index < lines.length; index++) {
    const [line, first = ''] = [index + 1, lines[index]];
    if (first.trim() === '') continue;
    const [, indent, opener] = /^(\s*)([[{])\s*$/.exec(first) ?? [];
    if (opener) {
      const closer = indent + (opener === '{' ? '}' : ']');
      while (index < lines.length - 1 && !lines[index]?.startsWith(closer)) index++;
    }
    const piece = lines.slice(line - 1, index + 1).join('\n');
    const start = Math.max(0, piece.search(/(\[\s*)?\{\s*"/));
    yield { line, text: piece, value: parseJson(piece.slice(start).replace(/,\s*$/, '')) };
  }
}

/** Reads a log of JSON-RPC messages, and pairs each answer with its request by id. */
export function readWireFile(text: string): WireFile {
  const log: FiledExchange[] = [];
  const unread: { line: number; text: string }[] = [];
  const waiting = new Map<unknown, FiledExchange[]>();
  let follows: 'text' | 'message' = 'message';

  function take(message: JsonObject, line: number): void {
    const { id, method } = message;
    if (typeof method === 'string') {
      const exchange = FROM_SERVER.test(method) ? { response: message, line } : { request: message, line };
      if (id !== undefined) waiting.set(id, [...(waiting.get(id) ?? []), exchange]);
      log.push(exchange);
      return;
    }
    const asked = waiting.get(id)?.pop();
    const isRefusal = (id ?? null) === null && isOneOf(UNREADABLE_REQUEST, valueAt(message, '/error/code'));
    // What the Server could not read was sent to it, and is no damage to the file.
    const junk = isRefusal && follows === 'text' ? unread.pop() : undefined;
    if (asked) asked.response ??= message;
    else log.push({ request: junk?.text, response: message, line: junk?.line ?? line });
  }

  for (const { value, ...piece } of piecesOf(text)) {
    const messages = nestsDeeperThan(value, REPLY_LIMITS.depth) ? [] : messagesIn(value);
    for (const message of messages) take(message, piece.line);
    if (messages.length === 0) unread.push(piece);
    follows = messages.length === 0 ? 'text' : 'message';
  }
  const looksLikeMessage = ({ text: line }: { text: string }): boolean => /"jsonrpc"|^\s*\{/.test(line);
  return {
    log,
    damaged: unread.filter(looksLikeMessage).map(({ line }) => line),
    ignored: unread.filter((piece) => !looksLikeMessage(piece)).map(({ line }) => line),
  };
}

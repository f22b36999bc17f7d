import type { Carrier } from '../../mcp/index.ts';
import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL } from '../../protocol/constants.ts';
import { isArray, isObject, type JsonObject } from '../../protocol/json.ts';
import { splitPointer, valueAt } from '../../protocol/pointer.ts';
import { parseMessage } from '../rules/log.ts';
import { ANY, type Change, type MessageEdit, type Fault } from './fault.ts';

/** The tools of each operation, as the built-in servers name them. */
const OPERATIONS: Readonly<Record<string, RegExp>> = {
  discover: new RegExp(`^${MANIFEST_TOOL}$`),
  learn: new RegExp(`^${GUIDE_TOOL}$`),
  lookup: new RegExp(`^${CATALOG_TOOL}$`),
  validate: /^validate_/,
  execute: /^run_/,
  trace: /^trace_/,
};

type EditPlace = readonly [parent: JsonObject | unknown[], key: string];

function keysOf(parent: JsonObject | unknown[], token: string): string[] {
  if (token === '*') return Object.keys(parent);
  if (!isArray(parent)) return [token];
  if (token === '-') return [String(parent.length)];
  const [member = '', value] = token.split('=');
  if (value === undefined) return [token];
  return Object.keys(parent).filter((key) => String(valueAt(parent, `/${key}/${member}`)) === value);
}

/** Finds every place that a path names. Its last member need not exist yet. */
function placesOf(value: unknown, [token = '', ...rest]: readonly string[]): EditPlace[] {
  if (!isObject(value) && !isArray(value)) return [];
  return keysOf(value, token).flatMap((key) =>
    rest.length > 0 ? placesOf(Reflect.get(value, key), rest) : [[value, key]],
  );
}

function bodyOf(message: JsonObject): string {
  if ('method' in message) return message.method === 'tools/call' ? '/params/arguments' : '/params';
  return valueAt(message, '/result/structuredContent') === undefined ? '/result' : '/result/structuredContent';
}

function find(message: JsonObject, path: string): EditPlace[] {
  return placesOf(message, splitPointer(path.startsWith('^') ? path.slice(1) : bodyOf(message) + path));
}

const read = ([parent, key]: EditPlace): unknown => Reflect.get(parent, key);

/** Gives an edited copy of a request or a response. */
export function edited(original: JsonObject, edits: readonly MessageEdit[]): JsonObject {
  const message = structuredClone(original);
  const set = (path: string, to: (old: unknown) => unknown): void => {
    for (const place of find(message, path)) Reflect.set(...place, structuredClone(to(read(place))));
  };
  const remove = (path: string): void => {
    for (const [parent, key] of find(message, path).reverse()) {
      if (isArray(parent)) parent.splice(Number(key), 1);
      else Reflect.deleteProperty(parent, key);
    }
  };
  for (const edit of edits) {
    if (typeof edit === 'function') edit(valueAt(message, bodyOf(message)), message);
    else if ('set' in edit) set(edit.set, () => edit.to);
    else if ('remove' in edit) remove(edit.remove);
    else if ('within' in edit)
      set(edit.within, (old) => (typeof old === 'string' ? old.replaceAll(edit.text, edit.to) : old));
    else {
      const [value] = find(message, 'copy' in edit ? edit.copy : edit.move).map(read);
      if ('move' in edit) remove(edit.move);
      if (value !== undefined) set(edit.to, () => value);
    }
  }
  return message;
}

/** Tells whether a change is about a request. */
export function concerns({ on, when = {} }: Change, request: JsonObject | string): boolean {
  if (typeof request === 'string') return on === 'junk';
  const tool = request.method === 'tools/call' ? String(valueAt(request, '/params/name')) : '';
  if (on !== request.method && on !== tool && !OPERATIONS[on]?.test(tool)) return false;
  return Object.entries(when).every(([path, wanted]) => {
    const [value] = find(request, path).map(read);
    return wanted === ANY ? value !== undefined : value === wanted;
  });
}

/** Makes a function that puts a fault behind a wire. The wires that it makes count and remember together. */
export function withFault({ changes }: Pick<Fault, 'changes'>): (wire: Carrier) => Carrier {
  const counts = new Map<Change, number>();
  const firstAnswers = new Map<Change, JsonObject>();
  const isDue = (change: Change): boolean => {
    const count = (counts.get(change) ?? 0) + 1;
    counts.set(change, count);
    return count === (change.nth ?? count);
  };

  return (wire) => ({
    ...wire,
    async exchange(text) {
      const request = parseMessage(text);
      const due = changes.filter((change) => concerns(change, request) && isDue(change));
      if (due.length === 0) return wire.exchange(text);
      for (const { alsoCalls: params, actsFirst } of due) {
        if (actsFirst && typeof request !== 'string') await wire.exchange(JSON.stringify(edited(request, actsFirst)));
        if (params) await wire.exchange(JSON.stringify({ jsonrpc: '2.0', id: 'unseen', method: 'tools/call', params }));
      }
      const heard =
        typeof request === 'string'
          ? text
          : JSON.stringify(
              edited(
                request,
                due.flatMap(({ hears = [] }) => hears),
              ),
            );
      let response = await wire.exchange(heard);
      for (const change of due) {
        if (change.repeats) response = { ...(firstAnswers.get(change) ?? response), id: response.id };
        if (!firstAnswers.has(change)) firstAnswers.set(change, response);
        response = withTextInStep(response, edited(response, change.answers ?? []));
      }
      return response;
    },
  });
}

/** A Server writes the text block from the same value as `structuredContent`, so a fault shows in both. */
function withTextInStep(before: JsonObject, after: JsonObject): JsonObject {
  const [text, body] = ['/result/content/0/text', '/result/structuredContent'];
  const isUntouchedCopy = valueAt(after, text) === JSON.stringify(valueAt(before, body));
  const value = valueAt(after, body);
  return isUntouchedCopy && value !== undefined
    ? edited(after, [{ set: `^${text}`, to: JSON.stringify(value) }])
    : after;
}

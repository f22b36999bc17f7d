import { readWireFile } from '../../conformance/wire-file.ts';
import { harborview } from '../../engines/harborview/index.ts';
import { openConnection, serveInMemory } from '../../mcp/index.ts';
import { canonicalJson, isObject } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';

/** The members whose values a Session makes up, and a later request may repeat. */
const MADE_UP = ['run_id', 'catalog_version', 'next_cursor'];

/** The members that may be reworded, or differ from run to run, with no change of outcome. */
const WORDING = ['message', 'hint', 'description', 'title', 'body', 'size_bytes', 't_ms'];

/** Sends the tool calls of a wire log to a fresh Harborview, and lists those whose outcome is no longer as recorded. */
export async function changedOutcomes(log: string): Promise<string[]> {
  const connection = await openConnection(serveInMemory(harborview));
  const renamed = new Map<unknown, unknown>();
  const changed: string[] = [];
  for (const { request, response, line } of readWireFile(log).log) {
    const [tool, args = {}] = [valueAt(request, '/params/name'), valueAt(request, '/params/arguments')];
    if (valueAt(request, '/method') !== 'tools/call' || typeof tool !== 'string') continue;
    const reply = await connection.callTool(tool, JSON.parse(JSON.stringify(args, (_, it) => renamed.get(it) ?? it)));
    const then = outcomeOf(valueAt(response, '/result/structuredContent'));
    const now = outcomeOf(reply.type === 'reply' ? reply.structuredContent : undefined);
    then.madeUp.forEach((value, index) => renamed.set(value, now.madeUp[index]));
    if (then.text !== now.text) changed.push(`Line ${line}, ${tool}, gave ${then.text} and now gives ${now.text}.`);
  }
  await connection.close();
  return changed;
}

function outcomeOf(answer: unknown): { text: string; madeUp: unknown[] } {
  const madeUp: unknown[] = [];
  const text = JSON.stringify(JSON.parse(canonicalJson(answer ?? null)), function (this: unknown, key, value: unknown) {
    if (MADE_UP.includes(key)) return void madeUp.push(value);
    // The message that a flow sends is an outcome. That of a diagnostic or an error is wording.
    const isSent = key === 'message' && isObject(this) && !('code' in this || 'kind' in this);
    return WORDING.includes(key) && !isSent ? undefined : value;
  });
  return { text, madeUp };
}

import { isArray, isObject, type JsonObject } from '../../../protocol/json.ts';
import { valueAt } from '../../../protocol/pointer.ts';
import { count } from '../../../protocol/wording.ts';

/** A response in one line. In both texts, `this` is code. */
export interface AnswerSummary {
  readonly tone: 'ok' | 'warn' | 'error' | 'info';
  readonly word: string;
  readonly detail: string;
  /** The highest risk level of a plan. */
  readonly risk?: string;
}

/** Sums up a whole JSON-RPC response by its shape, so that it suits any server. */
export function summarize(message: unknown): AnswerSummary {
  const code = valueAt(message, '/error/code');
  if (typeof code === 'number') return { tone: 'error', word: 'Carrier error', detail: `\`${code}\`` };
  const result = valueAt(message, '/result/structuredContent') ?? valueAt(message, '/result');
  const answer = isObject(result) ? result : {};
  if (isObject(answer.error)) return { tone: 'error', word: 'Request error', detail: `\`${answer.error.kind}\`` };
  if (typeof answer.valid === 'boolean') return summarizeValidation(answer);
  if (isObject(answer.outcome)) return summarizeRun(answer, answer.outcome);
  return { tone: 'info', word: '', detail: describe(answer) };
}

function summarizeValidation(answer: JsonObject): AnswerSummary {
  const level = valueAt(answer, '/plan/max_risk');
  const risk = typeof level === 'string' ? level : undefined;
  const plan = risk === undefined ? [] : [`a plan of ${count(listAt(answer, '/plan/steps').length, 'step')}`];
  const found = countDiagnostics(answer);
  const detail = [...found, ...plan].join('; ');
  if (!answer.valid) return { tone: 'error', word: 'Invalid', detail };
  return { tone: found.length > 0 ? 'warn' : 'ok', word: 'Valid', detail, risk };
}

function summarizeRun(answer: JsonObject, { ok, status }: JsonObject): AnswerSummary {
  const level = valueAt(answer, '/trace/level');
  const entries = count(listAt(answer, '/trace/steps').length, 'entry', 'entries');
  const trace = level === undefined ? 'no trace' : `a ${level} trace of ${entries}`;
  return { tone: ok ? 'ok' : 'error', word: `\`${status}\``, detail: [...countDiagnostics(answer), trace].join('; ') };
}

function countDiagnostics(answer: JsonObject): string[] {
  return ['error', 'warning'].flatMap((severity) => {
    const found = listAt(answer, '/diagnostics').filter((diagnostic) => valueAt(diagnostic, '/severity') === severity);
    return found.length > 0 ? [count(found.length, severity)] : [];
  });
}

function describe(answer: JsonObject): string {
  const { serverInfo, guide, entry, guides, items, changes, tools, languages, fired, devices, ref } = answer;
  if (isObject(serverInfo)) return `\`${serverInfo.name}\`, on MCP ${answer.protocolVersion}`;
  if (isArray(answer.supportedVersions)) return `on MCP ${answer.supportedVersions.join(', ')}`;
  if (isObject(guide)) return `the guide \`${guide.id}\``;
  if (typeof ref === 'string') return `promoted as \`${ref}\``;
  if (isObject(entry)) return `the entry \`${entry.id}\``;
  if (isArray(guides)) return count(guides.length, 'guide');
  if (isArray(items)) return count(items.length, 'entry', 'entries') + (answer.next_cursor ? ', and more remain' : '');
  if (isArray(changes)) return count(changes.length, 'change');
  if (isArray(tools)) return count(tools.length, 'tool');
  if (isArray(languages)) return `a manifest with ${count(languages.length, 'Language')}`;
  if (isArray(fired)) return `${count(fired.length, 'automation')} fired`;
  return isArray(devices) ? `the building at ${answer.time}` : '';
}

function listAt(answer: JsonObject, pointer: string): unknown[] {
  const value = valueAt(answer, pointer);
  return isArray(value) ? value : [];
}

import { isObject } from '../../protocol/json.ts';
import type { Verdict } from '../stages/verdicts.ts';
import { readMessage, type Exchange } from '../state/wire-log.ts';

/** Says in a word or two how an exchange ended, by the four channels of II 8. */
export function summarize({ isNotification, received }: Exchange): Verdict {
  if (isNotification) return { tone: 'idle', text: 'notification' };
  if (received === undefined) return { tone: 'idle', text: 'no answer' };
  const { result, error } = readMessage(received);
  if (isObject(error)) return { tone: 'error', text: `JSON-RPC ${String(error.code)}` };
  const content = isObject(result) && isObject(result.structuredContent) ? result.structuredContent : {};
  if (isObject(content.error)) return { tone: 'error', text: String(content.error.kind) };
  if (isObject(content.outcome))
    return { tone: content.outcome.ok ? 'ok' : 'warn', text: String(content.outcome.status) };
  if (typeof content.valid === 'boolean')
    return content.valid ? { tone: 'ok', text: 'valid' } : { tone: 'warn', text: 'invalid' };
  return { tone: 'idle', text: 'result' };
}

// The stored formats. Every version that was ever released stays readable: see docs/formats.md.
import { MODES } from '../../protocol/constants.ts';
import { isArray, isObject, isOneOf, type JsonObject } from '../../protocol/json.ts';
import { ORIGIN_KINDS, type Opened } from './work.ts';

const VERSION = 1;

/** A stored record: its value, or why this release must leave it alone. */
export type Stored<Value> = { kind: 'readable'; value: Value } | { kind: 'damaged' | 'newer' };

/** Work as it was last saved, at a time in milliseconds since 1970. */
export interface Draft extends Opened {
  savedAt: number;
}

/** The ids of the missions that were solved, and of the one under way. */
export interface Progress {
  completed: string[];
  current?: string;
}

function decode<Value>(raw: string, read: (record: JsonObject) => Value | undefined): Stored<Value> {
  let record: unknown;
  try {
    record = JSON.parse(raw);
  } catch {
    return { kind: 'damaged' };
  }
  if (!isObject(record) || typeof record.version !== 'number') return { kind: 'damaged' };
  if (record.version > VERSION) return { kind: 'newer' };
  const value = read(record);
  return value ? { kind: 'readable', value } : { kind: 'damaged' };
}

export function encodeDraft({ work, origin, savedAt }: Draft): string {
  return JSON.stringify({ version: VERSION, savedAt, origin, text: work.text, input: work.input, mode: work.mode });
}

/** Reads a draft. Only its text is vital: damage to the rest costs no more than that part. */
export function decodeDraft(raw: string): Stored<Draft> {
  return decode(raw, ({ text, input, mode, origin, savedAt }) => {
    if (typeof text !== 'string') return undefined;
    const { kind, name } = isObject(origin) ? origin : {};
    return {
      work: { text, input: typeof input === 'string' ? input : '', mode: isOneOf(MODES, mode) ? mode : 'immediate' },
      origin: { kind: isOneOf(ORIGIN_KINDS, kind) ? kind : 'new', ...(typeof name === 'string' && { name }) },
      savedAt: typeof savedAt === 'number' ? new Date(savedAt).getTime() || 0 : 0,
    };
  });
}

export function encodeProgress({ completed, current }: Progress): string {
  return JSON.stringify({ version: VERSION, completed, current });
}

export function decodeProgress(raw: string): Stored<Progress> {
  return decode(raw, ({ completed, current }) => {
    if (!isArray(completed)) return undefined;
    return {
      completed: completed.filter((id) => typeof id === 'string'),
      ...(typeof current === 'string' && { current }),
    };
  });
}

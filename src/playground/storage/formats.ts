// The stored formats. Every version that was ever released stays readable: see docs/formats.md.
import { isArray, isObject, isOneOf, parseJson, type JsonObject } from '../../protocol/json.ts';
import { WORK_VERSION, workIn } from '../../text/work-file.ts';
import { ORIGIN_KINDS, type Opened } from './work.ts';

const PROGRESS_VERSION = 1;
const SIZES_VERSION = 1;
const TAB_MISSION_VERSION = 1;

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

/** The mission that belongs to the Session of one tab, if any. */
export interface TabMission {
  id?: string;
  isSolved: boolean;
  isOpen: boolean;
  /** The id of the draft that the mission was last worked on in, or `start` for its first flow, unedited. */
  flow?: string;
}

/** The size of each pane that was resized, in percent of the screen. */
export type Sizes = Record<string, number | undefined>;

/** Reads a record that has a version. */
export function decode<Value>(
  raw: string,
  latest: number,
  read: (record: JsonObject) => Value | undefined,
): Stored<Value> {
  const record = parseJson(raw);
  if (!isObject(record) || typeof record.version !== 'number') return { kind: 'damaged' };
  if (record.version > latest) return { kind: 'newer' };
  const value = read(record);
  return value ? { kind: 'readable', value } : { kind: 'damaged' };
}

export function encodeDraft({ work, origin, savedAt }: Draft): string {
  return JSON.stringify({ version: WORK_VERSION, savedAt, origin, ...work });
}

/** Reads a draft. Only its text is vital: damage to the rest costs no more than that part. */
export function decodeDraft(raw: string): Stored<Draft> {
  return decode(raw, WORK_VERSION, (record) => {
    const { origin, savedAt } = record;
    const work = workIn(record);
    if (!work) return undefined;
    const { kind, name } = isObject(origin) ? origin : {};
    return {
      work,
      origin: { kind: isOneOf(ORIGIN_KINDS, kind) ? kind : 'new', ...(typeof name === 'string' && { name }) },
      savedAt: typeof savedAt === 'number' ? new Date(savedAt).getTime() || 0 : 0,
    };
  });
}

export function encodeProgress({ completed, current }: Progress): string {
  return JSON.stringify({ version: PROGRESS_VERSION, completed, current });
}

export function decodeProgress(raw: string): Stored<Progress> {
  return decode(raw, PROGRESS_VERSION, ({ completed, current }) => {
    if (!isArray(completed)) return undefined;
    return {
      completed: completed.filter((id) => typeof id === 'string'),
      ...(typeof current === 'string' && { current }),
    };
  });
}

export function encodeTabMission(mission: TabMission): string {
  return JSON.stringify({ version: TAB_MISSION_VERSION, ...mission });
}

export function decodeTabMission(raw: string): Stored<TabMission> {
  return decode(raw, TAB_MISSION_VERSION, ({ id, isSolved, isOpen, flow }) => ({
    ...(typeof flow === 'string' && { flow }),
    ...(typeof id === 'string' && { id }),
    isSolved: isSolved === true,
    isOpen: isOpen === true,
  }));
}

export function encodeSizes(sizes: Sizes): string {
  return JSON.stringify({ version: SIZES_VERSION, sizes });
}

export function decodeSizes(raw: string): Stored<Sizes> {
  return decode(raw, SIZES_VERSION, ({ sizes }) => {
    const entries = Object.entries(isObject(sizes) ? sizes : {});
    return Object.fromEntries(entries.map(([pane, size]) => [pane, typeof size === 'number' ? size : undefined]));
  });
}

// A program with its settings, as a draft and a `.pilotage.json` file hold it: see docs/formats.md.
import { MODES, type Mode } from '../protocol/constants.ts';
import { canonicalJson, isObject, isOneOf, type JsonObject } from '../protocol/json.ts';
import { quote } from '../protocol/suggest.ts';
import { DEFAULT_SERVER, runOptionsOf, type OptionArguments } from './share-link.ts';

/** The version of a draft's record, and so of a work file. */
export const WORK_VERSION = 2;

/** How a file begins that holds settings beside its program. The rest is the record of a draft. */
export const WORK_FILE = { format: 'pilotage-work' };

/** What a person has in the playground: three texts, exactly as typed, and every setting that changes a Run. */
export interface Work {
  server: string;
  /** The address of a server that is not built in. */
  endpoint?: string;
  /** By default, the server's first. */
  language?: string;
  text: string;
  input: string;
  context: string;
  mode: Mode;
  options: OptionArguments;
}

/** The work in a file, or why there is none. */
export type WorkReading = { ok: true; work: Work } | { ok: false; message: string };

/** Reads the work in a record. Only its text is vital: damage to the rest costs no more than that part. */
export function workIn(record: JsonObject): Work | undefined {
  const { server, endpoint, language, text, input, context, mode, options } = record;
  if (typeof text !== 'string') return undefined;
  return {
    server: typeof server === 'string' ? server : DEFAULT_SERVER,
    ...(typeof endpoint === 'string' && { endpoint }),
    ...(typeof language === 'string' && { language }),
    text,
    input: typeof input === 'string' ? input : '',
    context: typeof context === 'string' ? context : '',
    mode: isOneOf(MODES, mode) ? mode : 'immediate',
    options: runOptionsOf(isObject(options) ? options : {}),
  };
}

export function isWorkFile(value: unknown): value is JsonObject {
  return isObject(value) && value.format === WORK_FILE.format;
}

/** Reads a work file whole, or not at all. `upgrade` says how to get the release that reads a newer one. */
export function readWorkFile(record: JsonObject, upgrade: string): WorkReading {
  const { version } = record;
  if (typeof version === 'number' && version > WORK_VERSION) {
    return { ok: false, message: `The file is from a newer release. ${upgrade}` };
  }
  const work = typeof version === 'number' ? workIn(record) : undefined;
  if (!work)
    return { ok: false, message: 'The file needs a "version" that is a number, and a "text" that is a string.' };
  const message = misreadMember(record, work);
  return message === undefined ? { ok: true, work } : { ok: false, message };
}

/** Names a setting that was edited by hand and would be dropped, so that a test run never turns into a real one. */
function misreadMember({ format, version, options = {}, ...members }: JsonObject, work: Work): string | undefined {
  const firstUnread = (given: JsonObject, read: JsonObject): string | undefined =>
    Object.keys(given).find((key) => canonicalJson(given[key]) !== canonicalJson(read[key]));
  const name = isObject(options)
    ? (firstUnread(members, { ...work }) ?? firstUnread(options, { test_run: false, ...work.options }))
    : 'options';
  if (name === undefined) return undefined;
  return ['input', 'context'].includes(name)
    ? `The file’s ${quote(name)} must be a string that holds the JSON.`
    : `The file’s ${quote(name)} is an unknown setting, or has an invalid value. Correct the setting, or remove it.`;
}

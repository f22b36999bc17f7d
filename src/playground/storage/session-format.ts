// How a built-in server's Session is written to the storage of its tab: see docs/formats.md.
import { isRun } from '../../host/answers.ts';
import { isArray, isObject, isOneOf } from '../../protocol/json.ts';
import type { KeptHistory } from '../session/history.ts';
import type { JournalEntry } from '../session/journal.ts';
import { RUN_STATES, type Run } from '../session/run.ts';
import { decode, type Stored } from './formats.ts';

const VERSION = 1;

/** The most that is kept of one Session. A browser allows a tab about 2.5 million characters at least. */
export const SESSION_LIMITS = { calls: 2000, characters: 2_000_000 } as const;

/** Stands in for a Session that could not be kept, so that the next page can say so. */
export const UNKEPT = JSON.stringify({ version: VERSION });

export interface KeptSession extends KeptHistory {
  readonly seed: string;
  readonly calls: readonly JournalEntry[];
  /** What the profile's observer knew. */
  readonly observed: unknown;
  readonly hasActed: boolean;
  /** The number of the Run on show. */
  readonly shown?: number;
  /** A hash of the work that stood beside that Run. */
  readonly work?: string;
  /** Whether the oldest Runs of the history were left out, for lack of room. */
  readonly isCut?: boolean;
}

/** Writes a Session with as many of its latest Runs as fit. It gives nothing if the calls alone are too much. */
export function encodeSession({ runs, ...session }: KeptSession): string | undefined {
  const head = (isCut: boolean): string => JSON.stringify({ version: VERSION, ...session, isCut }).slice(0, -1);
  const whole = head(false);
  let room = SESSION_LIMITS.characters - whole.length;
  if (room < 0 || session.calls.length > SESSION_LIMITS.calls) return undefined;
  const texts: string[] = [];
  for (const run of runs.toReversed()) {
    const text = JSON.stringify(run);
    if ((room -= text.length + 1) < 0) break;
    texts.unshift(text);
  }
  return `${texts.length < runs.length ? head(true) : whole},"runs":[${texts.join()}]}`;
}

function isListOf<Item>(list: unknown, fits: (item: unknown) => item is Item): list is Item[] {
  return isArray(list) && list.every(fits);
}

const isEntry = (it: unknown): it is JournalEntry => isArray(it) && typeof it[0] === 'string' && isObject(it[1]);
const isPair = <Pair>(it: unknown): it is Pair => isArray(it) && typeof it[0] === 'string' && isObject(it[1]);

function isKeptRun(it: unknown): it is Run {
  if (!isObject(it) || typeof it.number !== 'number' || !isOneOf(RUN_STATES, it.state)) return false;
  const { options, attempts, response } = it;
  const isAnswer = response === undefined || isRun(response) || (isObject(response) && isObject(response.error));
  return isObject(options) && isListOf(attempts, isObject) && isAnswer;
}

export function decodeSession(raw: string): Stored<KeptSession> {
  return decode(raw, VERSION, ({ seed, calls, runs, byRef, byKey, observed, hasActed, shown, work, isCut }) => {
    if (typeof seed !== 'string' || !isListOf(calls, isEntry) || !isListOf(runs, isKeptRun)) return undefined;
    if (!isListOf<KeptHistory['byRef'][number]>(byRef, isPair)) return undefined;
    if (!isListOf<KeptHistory['byKey'][number]>(byKey, isPair)) return undefined;
    const screen = { shown: Number(shown), work: String(work), isCut: isCut === true };
    return { seed, calls, runs, byRef, byKey, observed, hasActed: hasActed === true, ...screen };
  });
}

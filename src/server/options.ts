import { durationMs } from '../protocol/duration.ts';
import { isObject } from '../protocol/json.ts';
import { CALLBACK, checkOptions, DELAY, FLAG, OBJECT, wholeNumber, type OptionKinds } from '../protocol/options.ts';
import { callerFault } from './caller.ts';
import type { Duration } from './language.ts';
import type { Limits } from './limits.ts';
import type { Environment } from './runtime.ts';
import type { Store } from './store/store.ts';

/** How to open a Session. Everything has a default. */
export interface SessionOptions extends Partial<Pick<Environment, 'caller' | 'randomHex' | 'now' | 'onError'>> {
  readonly limits?: Partial<Limits>;
  /** Where Runs, keys and promotions outlive the process. They then belong to the caller, not to the Session. */
  readonly store?: Store;
  /** With a store: how long to keep the Runs and keys of a Language that declares no duration. The default is `P1D`. */
  readonly retention?: Duration | (string & {});
  /** With a store: says that all anonymous Sessions are one person's, as they are on stdio. */
  readonly singleUser?: boolean;
}

/** How to serve without Sessions. Everything has a default. */
export interface StatelessOptions extends Omit<SessionOptions, 'caller'> {
  /** How many callers may have state at once. */
  readonly callers?: number;
  /** How long a caller's state lives without a request and, with no store, how long a key is kept at least. */
  readonly idleMs?: number;
}

const [SIZE, ROOM] = [wholeNumber(1), wholeNumber(0)];

const LIMITS: OptionKinds<Limits> = {
  programBytes: SIZE,
  inputBytes: SIZE,
  jsonDepth: SIZE,
  traceBytes: SIZE,
  resultBytes: SIZE,
  runMs: DELAY,
  storedRuns: ROOM,
  storedBytes: ROOM,
  idempotencyKeys: ROOM,
  promotions: ROOM,
  installedBytes: ROOM,
  waitingBytes: ROOM,
  processBytes: ROOM,
};

const IN_BOTH_ERAS: OptionKinds<Omit<SessionOptions, 'caller'>> = {
  limits: OBJECT,
  store: {
    wanted: 'a Store, such as the result of postgresStore(pool)',
    fits: (store) => isObject(store) && CALLBACK.fits(store.begin) && CALLBACK.fits(store.findKey),
  },
  retention: {
    wanted: 'an ISO 8601 duration, such as "PT1H" or "P7D"',
    fits: (text) => typeof text === 'string' && isDuration(text),
  },
  singleUser: FLAG,
  randomHex: CALLBACK,
  now: CALLBACK,
  onError: CALLBACK,
};

export const SESSION_OPTIONS: OptionKinds<SessionOptions> = { ...IN_BOTH_ERAS, caller: OBJECT };
export const STATELESS_OPTIONS: OptionKinds<StatelessOptions> = { ...IN_BOTH_ERAS, callers: SIZE, idleMs: DELAY };

export function isDuration(text: string): text is Duration {
  return durationMs(text) > 0;
}

/** Does what `checkOptions` does, for options that include a Session's, and looks inside `limits` and `caller` too. */
export function checkServerOptions<Options extends SessionOptions>(
  owner: string,
  given: Options,
  kinds: OptionKinds<NoInfer<Options>>,
): Options {
  const options = checkOptions(owner, given, kinds);
  const { caller, limits, retention, store } = options;
  const fault = caller && callerFault(`The caller of ${owner}`, caller);
  if (fault) throw new TypeError(fault);
  if (retention && !store) {
    throw new TypeError(
      `"retention" of ${owner} is how long a store keeps a Run. Add "store", or leave out "retention".`,
    );
  }
  return limits ? { ...options, limits: checkOptions(`"limits" of ${owner}`, limits, LIMITS) } : options;
}

import { requestError } from '../protocol/results.ts';
import type { RequestError } from '../protocol/wire.ts';
import { CallerState } from './caller-state.ts';
import { ANONYMOUS, identityFault } from './caller.ts';
import type { Caller, ServerDefinition } from './language.ts';
import { checkDefinition } from './misspellings.ts';
import type { Session } from './operations.ts';
import { checkServerOptions, STATELESS_OPTIONS, type SessionOptions, type StatelessOptions } from './options.ts';
import { after } from './task.ts';

/** The bounds on the callers of a stateless server. */
export const STATELESS_LIMITS = { callers: 1000, idleMs: 30 * 60 * 1000 };

export const NO_ROOM =
  'The server has reached its limit on the number of callers. Try again later, when another caller is idle.';

/** A server with no Sessions (III 8.1). What `open` makes belongs to a caller, until that caller falls idle. */
export interface StatelessServer {
  /** How many callers have state now. */
  readonly size: number;
  /** Gives the operations for one request of a caller, or nothing if there is no room for another caller. */
  serve(caller: Caller): Session | undefined;
  /** Gives operations that keep nothing and refuse every request, for a caller who found no room. */
  turnAway(caller: Caller): Session;
  /** Drops every caller's state. Their keys go with it, so all later requests are refused. */
  close(): void;
}

interface Held {
  readonly state: CallerState;
  readonly idleMs: number;
  readonly timer: ReturnType<typeof after>;
}

/** The state of each caller of one stateless server, by the caller's id. */
export class Callers {
  readonly #held = new Map<string, Held>();
  readonly #onEmpty: (() => void) | undefined;

  constructor(onEmpty?: () => void) {
    this.#onEmpty = onEmpty;
  }

  get size(): number {
    return this.#held.size;
  }

  /** Gives the operations for one request, or nothing if there is no room for another caller. */
  serve(definition: ServerDefinition, caller: Caller, options: StatelessOptions): Session | undefined {
    const { callers = STATELESS_LIMITS.callers, idleMs = STATELESS_LIMITS.idleMs } = options;
    const held = this.#held.get(caller.id);
    if (!held && this.size >= callers) return undefined;
    const asCaller = { ...options, caller };
    const state = held?.state ?? new CallerState(definition, asCaller, idleMs);
    const session = state.serve(definition, asCaller, idleMs);
    // A key that was taken under a longer `idleMs` is still owed that time.
    this.#keep(caller.id, state, Math.max(idleMs, held?.idleMs ?? 0));
    return session;
  }

  close(): void {
    for (const id of this.#held.keys()) this.#drop(id);
  }

  /** A caller is idle only from the end of their last request, so the timer may find that some time is left. */
  #keep(id: string, state: CallerState, idleMs: number, waitMs = idleMs): void {
    clearTimeout(this.#held.get(id)?.timer);
    const timer = after(waitMs, () => {
      const leftMs = idleMs - state.idleMs();
      if (leftMs > 0) this.#keep(id, state, idleMs, leftMs);
      else this.#drop(id);
    });
    // Only Node has `unref`, and only there would the timer keep a process alive.
    timer?.unref?.();
    this.#held.set(id, { state, idleMs, timer });
  }

  #drop(id: string): void {
    clearTimeout(this.#held.get(id)?.timer);
    this.#held.get(id)?.state.close();
    this.#held.delete(id);
    if (this.size === 0) this.#onEmpty?.();
  }
}

/** Gives operations that describe a server, keep nothing, and answer every request with `refusal`. */
export function refusing(
  definition: ServerDefinition,
  options: SessionOptions,
  isStateless: boolean,
  refusal: RequestError = requestError('bounds_exceeded', NO_ROOM),
): Session {
  const keyMs = isStateless ? 0 : undefined;
  const session = new CallerState(definition, options, keyMs).serve(definition, options, keyMs);
  session.close(refusal);
  return session;
}

/** Serves a definition without Sessions. Throws if the definition could not keep what it declares. */
export function openStateless(definition: ServerDefinition, given: StatelessOptions = {}): StatelessServer {
  const options = checkServerOptions('openStateless', given, STATELESS_OPTIONS);
  checkDefinition(definition);
  const callers = new Callers();
  let closed: RequestError | undefined;
  const turnAway = (caller: Caller): Session => refusing(definition, { ...options, caller }, true, closed);
  turnAway(ANONYMOUS);
  return {
    get size() {
      return callers.size;
    },
    serve(caller) {
      const fault = identityFault('The caller of serve', caller);
      if (fault) throw new TypeError(fault);
      return closed ? turnAway(caller) : callers.serve(definition, caller, options);
    },
    turnAway,
    close() {
      closed = requestError('internal', 'The server has been closed, so nothing ran.');
      callers.close();
    },
  };
}

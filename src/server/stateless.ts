import { requestError } from '../protocol/results.ts';
import type { Caller, ServerDefinition } from './language.ts';
import { ANONYMOUS, openFor, type Session, type SessionOptions } from './session.ts';
import { after } from './task.ts';

/** The bounds on the callers of a stateless server. */
export const STATELESS_LIMITS = { callers: 1000, idleMs: 30 * 60 * 1000 };

export const NO_ROOM = 'The server holds the state of as many callers as it may. Try again when one has fallen idle.';

/** How to serve without Sessions. Everything has a default. */
export interface StatelessOptions extends Omit<SessionOptions, 'caller'> {
  /** How many callers may have state at once. */
  readonly callers?: number;
  /** How long a caller's state lives without a request and, with no store, how long a key is kept. */
  readonly idleMs?: number;
}

/** A server with no Sessions (III 8.1). What `open` makes belongs to a caller, until that caller falls idle. */
export interface StatelessServer {
  /** How many callers have state now. */
  readonly size: number;
  /** Gives the operations for one request of a caller, or nothing if there is no room for another caller. */
  serve(caller: Caller): Session | undefined;
  /** Gives operations that keep nothing and refuse every request, for a caller who found no room. */
  turnAway(caller: Caller): Session;
  close(): void;
}

/** Names a caller's state. What `open` made for one set of roles must not serve another. */
export function stateName({ id, roles }: Caller): string {
  return JSON.stringify([id, ...roles.toSorted()]);
}

/** Serves a definition without Sessions. Throws if the definition could not keep what it declares. */
export function openStateless(definition: ServerDefinition, options: StatelessOptions = {}): StatelessServer {
  const { callers = STATELESS_LIMITS.callers, idleMs = STATELESS_LIMITS.idleMs } = options;
  const open = (caller: Caller): Session => openFor(definition, { ...options, caller }, { keyMs: idleMs });
  const held = new Map<string, { session: Session; timer?: ReturnType<typeof setTimeout> }>();
  open(ANONYMOUS).close();

  function drop(name: string): void {
    clearTimeout(held.get(name)?.timer);
    held.get(name)?.session.close();
    held.delete(name);
  }

  function keep(name: string, session: Session): Session {
    clearTimeout(held.get(name)?.timer);
    const timer = after(idleMs, () => (session.idleMs() >= idleMs ? drop(name) : keep(name, session)));
    // Only Node has `unref`, and only there would the timer keep a process alive.
    timer?.unref?.();
    held.set(name, { session, timer });
    return session;
  }

  return {
    get size() {
      return held.size;
    },
    serve(caller) {
      const name = stateName(caller);
      const session = held.get(name)?.session ?? (held.size < callers ? open(caller) : undefined);
      return session && keep(name, session);
    },
    turnAway(caller) {
      const session = open(caller);
      session.close(requestError('bounds_exceeded', NO_ROOM));
      return session;
    },
    close: () => [...held.keys()].forEach(drop),
  };
}

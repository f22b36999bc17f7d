import { effect, signal, type ReadonlySignal } from '@preact/signals';
import { hashText } from '../../protocol/hash.ts';
import { canonicalJson } from '../../protocol/json.ts';
import { count } from '../../protocol/wording.ts';
import type { Notices } from '../notices.ts';
import { Journal } from '../session/journal.ts';
import type { PlaygroundSession, Restoration } from '../session/session.ts';
import { decodeSession, encodeSession, UNKEPT, type KeptSession } from './session-format.ts';
import { openStore, type BrowserStore } from './store.ts';

/** A Session is written once it has been still for this long, and at once when the page is left. */
const DELAY_MS = 500;

/** The parts of a browser window that keeping a Session takes. */
export interface SessionTab {
  readonly sessionStorage: Storage;
  readonly location: Pick<Location, 'reload'>;
  addEventListener(type: string, listener: (event: Event) => void): void;
}

const nameOf = (server: string): string => `session:${server}`;
const workHashOf = ({ opened }: PlaygroundSession): string => hashText(canonicalJson(opened.peek().work), 12);

/** Keeps the Session of each built-in server in the storage of its tab, so that it outlives the page. */
export class KeptSessions {
  #store: BrowserStore | undefined;
  /** What this page last read or wrote under each name. */
  readonly #known = new Map<string, string | undefined>();
  /** The titles of the servers whose Session could not be written. */
  readonly #unkept = signal<readonly string[]>([]);
  /** Each Session as it stood when its engine and its screen last agreed. */
  readonly #settled = new WeakMap<PlaygroundSession, KeptSession | undefined>();
  readonly #notices: Notices;

  constructor(notices: Notices) {
    this.#notices = notices;
  }

  /** The storage of this tab alone. There is none before `start`. */
  get store(): BrowserStore | undefined {
    return this.#store;
  }

  /** Writes the Sessions as they change. It gives the function that ends this. */
  start(tab: SessionTab, sessions: ReadonlySignal<readonly PlaygroundSession[]>): () => void {
    const store = (this.#store = openStore(() => tab.sessionStorage));
    const save = (): void => this.#save(sessions.peek());
    tab.addEventListener('pagehide', save);
    // Back may wake a page whose Sessions a later page of the tab has carried on.
    tab.addEventListener('pageshow', () => {
      if ([...this.#known].every(([name, raw]) => store.read(name) === raw)) return;
      this.#store = undefined;
      tab.location.reload();
    });
    const stopSaving = effect(() => {
      for (const session of sessions.value) this.#settledStateOf(session);
      const timer = setTimeout(save, DELAY_MS);
      return () => clearTimeout(timer);
    });
    const stopWarning = this.#notices.derive(() => {
      const [title] = this.#unkept.value;
      const cause = 'it is too large, or this browser will not store it';
      return (
        title !== undefined && { message: `Your Session with ${title} will end if you leave this page: ${cause}.` }
      );
    });
    return () => [stopSaving, stopWarning].forEach((stop) => stop());
  }

  /** Gives what a Session needs to become the one that an earlier page has left, if there is one. */
  restorationOf(session: PlaygroundSession): Restoration | undefined {
    const { server, history, observer, runner } = session;
    const raw = this.#store?.read(nameOf(server.id));
    this.#known.set(nameOf(server.id), raw);
    if (raw === undefined) return undefined;
    const onFailed = (): void => {
      runner.hasActed.value = false;
      this.forget(server.id);
      this.#notices.show(
        `Your earlier Session with ${server.title} could not be restored, so this one is fresh. The site may have been updated, or the Session was too large to keep. Your drafts are still here.`,
      );
    };
    const stored = decodeSession(raw);
    if (stored.kind !== 'readable') return void onFailed();

    const { seed, calls, observed, hasActed, shown, work, isCut, ...kept } = stored.value;
    // A reset that comes before the replay has ended has as much to lose.
    runner.hasActed.value = hasActed;
    const onReplayed = (): void => {
      history.restore(kept);
      observer?.restore(observed);
      if (work === workHashOf(session)) history.show(shown);
      const message = `Your Session is restored. Its History had room for only the latest ${count(kept.runs.length, 'Run')}.`;
      if (isCut) this.#notices.show({ message, isCalm: true });
    };
    return { journal: new Journal(seed, calls), onReplayed, onFailed };
  }

  /** Drops what is kept of a server's Session, because another has taken its place. */
  forget(server: string): void {
    this.#store?.remove(nameOf(server));
    this.#known.set(nameOf(server), undefined);
  }

  /**
   * The journal has a call as soon as it is answered, but the history has its Runs only once their traces are read. If
   * the page is left in between, the state from before the call is kept, so that no effect comes back without its Run.
   */
  #settledStateOf(session: PlaygroundSession): KeptSession | undefined {
    const [state, settled] = [stateOf(session), this.#settled.get(session)];
    if (session.runner.isBusy.value && state?.runs.at(-1)?.number === settled?.runs.at(-1)?.number) return settled;
    this.#settled.set(session, state);
    return state;
  }

  #save(sessions: readonly PlaygroundSession[]): void {
    const store = this.#store;
    if (!store) return;
    const unkept: string[] = [];
    for (const session of sessions) {
      const [{ id, title }, state] = [session.server, this.#settledStateOf(session)];
      if (!state) continue;
      if (!state.hasActed && state.observed === undefined) {
        this.forget(id);
        continue;
      }
      const raw = encodeSession({ ...state, work: workHashOf(session) });
      const isKept = raw !== undefined && store.write(nameOf(id), raw) === undefined;
      // An older state must not come back in its place.
      if (!isKept && store.write(nameOf(id), UNKEPT)) store.remove(nameOf(id));
      if (!isKept) unkept.push(title);
      this.#known.set(nameOf(id), store.read(nameOf(id)));
    }
    this.#unkept.value = unkept;
  }
}

/** Gives what there is to keep of a Session, once it is ready. An effect that calls it runs again when that changes. */
function stateOf({ journal, history, observer, runner }: PlaygroundSession): KeptSession | undefined {
  if (!journal.value) return undefined;
  const { seed, calls } = journal.value;
  const screen = { observed: observer?.keep(), hasActed: runner.hasActed.value, shown: history.shown.value?.number };
  return { seed, calls: calls.value, ...history.keep(), ...screen };
}

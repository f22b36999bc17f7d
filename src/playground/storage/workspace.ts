import { batch, computed, signal } from '@preact/signals';
import { isObject } from '../../protocol/json.ts';
import { quote } from '../../protocol/suggest.ts';
import { exampleFragment, readFragment, runOptionsOf, type OptionArguments } from '../../text/share-link.ts';
import { isLong, normalizeText } from '../../text/text.ts';
import { completeAddress } from '../remote/address.ts';
import { LOG_FRAGMENT, watchedAt, type LogFile, type Watched } from '../watch/watched.ts';
import { Drafts, type DraftEntry } from './drafts.ts';
import { decodeDraft, encodeDraft } from './formats.ts';
import { serverOfLink, workOfLink, type LinkCalls, type Samples, type WorkLink } from './link-work.ts';
import { openStore } from './store.ts';
import { isSameWork, type Opened, type Work } from './work.ts';

/** Storing a long text takes longer than drawing the keystroke, so it waits until that is done. */
const LONG_TEXT_DELAY_MS = 50;

/** The parts of a browser window that a workspace uses. */
export interface Tab {
  readonly localStorage: Storage;
  readonly location: Pick<Location, 'hash' | 'pathname' | 'search'>;
  readonly history: Pick<History, 'state' | 'replaceState' | 'pushState' | 'back'>;
  addEventListener(type: string, listener: (event: Event) => void): void;
}

/** What a workspace needs to know of the servers. */
export interface Servers extends Samples {
  /** Gives nothing if a server is at hand, or else the promise of whether it could be had. */
  prepare(server: string): Promise<boolean> | undefined;
}

/** What an entry of the tab's history says, so that a reload or the Back button finds the same work. */
interface Address {
  fragment: string;
  /** `unsaved` marks a draft that storage had refused when the page was left, and `deleted` one that another tab deleted. */
  state: { draft: string } | { opened: string; unsaved?: boolean; deleted?: boolean } | null;
}

/** The work that a tab shows. Until `start` it touches nothing of the browser, so it can be drawn at build time. */
export class Workspace {
  readonly current;
  /** Counts the times that other work was opened. */
  readonly opens = signal(0);
  /** Whether work is waiting for its server to be downloaded. */
  readonly isLoading = signal(false);
  /** What went wrong with a link, a file or a draft. It goes when other work is opened. */
  readonly complaint = signal<string | undefined>(undefined);
  /** The user's work that was replaced by work which has not been touched since, and its draft if it has one. */
  readonly left = signal<(Opened & { draft?: string }) | undefined>(undefined);
  readonly linkCalls = signal<LinkCalls | undefined>(undefined);
  /** What the screen follows in place of the work. Meanwhile the address is its, and the work stays as it is. */
  readonly watched = signal<Watched | undefined>(undefined);
  readonly #changes = signal(0);
  /** What storage holds of the work, as of its latest change in any tab. */
  readonly saving = computed(() => {
    void (this.#changes.value + this.opens.value);
    return this.#drafts?.state ?? 'untouched';
  });

  readonly #servers: Servers;
  /** The address of what each server last showed in this tab. */
  readonly #lastShown = new Map<string, Address>();
  #tab: Tab | undefined;
  #drafts: Drafts | undefined;
  /** The wire log that was opened last. */
  #log: LogFile | undefined;
  #address: Address = { fragment: '', state: null };
  /** A draft that is shown only because it was the latest. */
  #resumed: string | undefined;
  #editedAt = 0;
  #turn = 0;
  /** Runs while an edit of a long text is waiting to be stored. */
  #due: ReturnType<typeof setTimeout> | undefined;

  constructor(initial: Opened, servers: Servers) {
    this.current = signal(initial);
    this.#servers = servers;
  }

  /** Whether the work on screen is a default, which neither the address nor the user has asked for. */
  get isUnasked(): boolean {
    return this.#hasNoAddress && !this.watched.peek() && !this.isLoading.peek();
  }

  /** The draft on screen, if the work is one. */
  get openId(): string | undefined {
    return this.#drafts?.heldId ?? this.#resumed;
  }

  /** Shows what the address asks for, or else what this tab showed before, or else the latest draft. Call it once. */
  start(tab: Tab = window): void {
    const [fragment, state]: [string, unknown] = [tab.location.hash, tab.history.state];
    const drafts = new Drafts(openStore(() => tab.localStorage));
    [this.#tab, this.#drafts] = [tab, drafts];

    const typedEarly = this.#editedAt > 0;
    if (typedEarly) this.save();
    const found = this.#visit(fragment, typedEarly ? null : state);
    if (found && typedEarly) {
      this.complaint.value = 'The link has opened. What you typed while the page was loading is under Drafts.';
    }
    if (!found && !typedEarly) {
      const complaint = this.complaint.peek();
      this.#resumeLatest();
      this.complaint.value = complaint;
    }

    tab.addEventListener('popstate', () => this.#visit(tab.location.hash, tab.history.state) || this.#mark());
    // A tab that was frozen has missed the storage events.
    for (const type of ['storage', 'pageshow', 'focus']) tab.addEventListener(type, () => this.#catchUp());
    // The browsers of phones may leave a page without `beforeunload`.
    tab.addEventListener('pagehide', () => this.#keepForReload());
    tab.addEventListener('beforeunload', (event) => {
      this.#keepForReload();
      if (drafts.hasUnsaved) event.preventDefault();
    });
  }

  /** Says what went wrong, as news even if it is the same as last time. */
  complain(message: string): void {
    this.complaint.value = undefined;
    this.complaint.value = message;
  }

  /** Changes the work, which makes it a draft. */
  edit(patch: Partial<Work>): void {
    const { work, origin } = this.current.peek();
    const next = { ...work, ...patch };
    if (isSameWork(next, work)) return;
    // Going on with the latest draft is no new draft. Writing over it is.
    if (this.#resumed !== undefined && isContinuation(work.text, next.text)) this.#drafts?.holdIf(this.#resumed, work);
    this.#editedAt = Date.now();
    const canWait = isLong(next.text) && this.saving.peek() === 'saved';
    batch(() => {
      this.current.value = { work: next, origin };
      if (canWait) this.#due ??= setTimeout(() => this.save(), LONG_TEXT_DELAY_MS);
      else this.save();
    });
  }

  setOptions(patch: OptionArguments): void {
    this.edit({ options: runOptionsOf({ ...this.current.peek().work.options, ...patch }) });
  }

  /** Stores the work now, edited or not. */
  save(): void {
    const drafts = this.#drafts;
    if (!drafts) return;
    clearTimeout(this.#due);
    this.#due = undefined;
    const { work, origin } = this.current.peek();
    if (this.#resumed !== undefined) drafts.holdIf(this.#resumed, work);
    this.#resumed = undefined;
    drafts.save({ work, origin, savedAt: (this.#editedAt ||= Date.now()) });
    this.#markDraft();
    this.left.value = undefined;
    this.#changes.value++;
  }

  /** Shows other work, in a history entry of its own. The draft that was on screen stays as it is. */
  open(opened: Opened): void {
    this.#withServer(opened.work.server, () => {
      const { work, origin } = this.current.peek();
      const isDeleted = this.saving.peek() === 'deleted';
      const draft = isDeleted ? undefined : this.openId;
      const replaces = isDeleted || (draft !== undefined && opened.work.server === work.server);
      this.#pushEntry();
      batch(() => {
        this.#open(opened);
        if (replaces) this.left.value = { work, origin, draft };
      });
    });
  }

  /** Shows a wire log, in a history entry of its own. */
  watch(log: LogFile): void {
    this.#log = log;
    this.#saveDue();
    this.#ensureAddress();
    this.#tab?.history.pushState(null, '', LOG_FRAGMENT);
    this.#visit(LOG_FRAGMENT, null);
  }

  /** Gives the function that returns to the work which is on screen now. */
  bookmark(): () => void {
    this.#ensureAddress();
    const { fragment, state } = this.#address;
    return () => {
      this.#pushEntry();
      if (!this.#visit(fragment, state)) this.#markOpened();
    };
  }

  /** Returns to the work that was left. The browser answers later, and a second call must not go back further. */
  back(): void {
    if (!this.left.peek()) return;
    this.left.value = undefined;
    this.#tab?.history.back();
  }

  /** Shows what a server last showed in this tab, or else its latest draft, or else what it starts with. */
  pickServer(server: string): void {
    this.#withServer(server, () => {
      const last = this.#lastShown.get(server);
      this.#pushEntry();
      if (!last || !this.#visit(last.fragment, last.state)) this.#openServer(server);
    });
  }

  reopen(id: string): void {
    const entry = this.#drafts?.entry(id);
    if (entry?.kind !== 'readable') {
      return this.complain('That draft is no longer there. It may have been deleted in another tab.');
    }
    this.#withServer(entry.value.work.server, () => {
      this.#pushEntry();
      this.#visit('', { draft: id });
    });
  }

  remove(id: string): void {
    this.#saveDue();
    const open = this.openId;
    if (this.#drafts?.remove(id).some((removed) => removed === open)) this.#markOpened();
    this.#catchUp();
  }

  /** Lists the drafts. A component that calls it is drawn again when they change. */
  drafts(): (DraftEntry & { isOpen: boolean })[] {
    void (this.#changes.value + this.opens.value);
    const open = this.openId;
    return this.#drafts?.distinct(open).map((entry) => ({ ...entry, isOpen: entry.id === open })) ?? [];
  }

  get #hasNoAddress(): boolean {
    return this.#address.fragment === '' && this.#address.state === null;
  }

  #saveDue(): void {
    if (this.#due !== undefined) this.save();
  }

  /** Puts work that storage does not have into the history entry, where a reload finds it. */
  #keepForReload(): void {
    this.#saveDue();
    const state = this.#drafts?.state;
    if (state === 'full' || state === 'blocked') this.#markOpened(true);
  }

  /** Does a task once a server is at hand, unless something else has been asked for by then. */
  #withServer(server: string, task: () => void): void {
    const turn = ++this.#turn;
    const loading = this.#servers.prepare(server);
    this.isLoading.value = loading !== undefined;
    if (!loading) return task();
    void loading.then((loaded) => {
      if (turn !== this.#turn) return;
      batch(() => {
        this.isLoading.value = false;
        if (loaded) task();
      });
    });
  }

  /** Opens what a fragment or a history entry names, and answers whether there was such a thing. */
  #visit(fragment: string, state: unknown): boolean {
    this.#saveDue();
    const watched = watchedAt(fragment, this.#log);
    this.watched.value = watched;
    // Work that is still waiting for its server must not take the screen back.
    if (watched) this.#withServer(this.current.peek().work.server, () => undefined);
    if (watched) return true;
    const link = readFragment(fragment);
    if ('message' in link) {
      const found = this.#visit('', state);
      this.complain(link.message);
      return found;
    }
    if (link.kind !== 'none') {
      let found = true;
      this.#withServer(serverOfLink(link), () => (found = this.#openLink(link, fragment)));
      return found;
    }

    const { draft, opened, unsaved, deleted } = isObject(state) ? state : {};
    const stored = typeof draft === 'string' ? this.#drafts?.entry(draft) : decodeDraft(String(opened));
    if (stored?.kind !== 'readable') return false;
    this.#withServer(stored.value.work.server, () => {
      if (typeof draft !== 'string') {
        this.#open(stored.value, '', false);
        if (unsaved === true) this.save();
        else if (deleted === true) this.#showAsDeleted();
        return;
      }
      batch(() => {
        this.#show(stored.value);
        this.#editedAt = stored.value.savedAt;
        this.#drafts?.hold(draft);
        this.#markDraft();
      });
    });
    return true;
  }

  #showAsDeleted(): void {
    this.#drafts?.holdDeleted();
    this.#markOpened();
    this.#changes.value++;
  }

  /** Goes on with the latest draft for an address, if a link asks for nothing more, as that of `pilotage inspect` does. */
  #resumeFor(link: WorkLink, fragment: string): boolean {
    const { kind, server: _server, endpoint, ...settings } = link;
    const asksForMore = Object.values(settings).some((setting) => setting !== undefined);
    if (kind !== 'server' || endpoint === undefined || asksForMore) return false;
    const isForAddress = ({ server, endpoint: stored = '', text }: Work): boolean =>
      server === serverOfLink(link) && completeAddress(stored) === completeAddress(endpoint) && text.trim() !== '';
    const latest = this.#drafts?.list().find((it) => it.kind === 'readable' && isForAddress(it.value.work));
    if (latest?.kind !== 'readable') return false;
    this.#show(latest.value);
    this.#resumed = latest.id;
    this.#mark({ fragment, state: null });
    return true;
  }

  #openLink(link: WorkLink, fragment: string): boolean {
    if (this.#resumeFor(link, fragment)) return true;
    const { opened, calls } = workOfLink(link, this.#servers) ?? {};
    if (opened) {
      this.#open(opened, fragment);
      this.linkCalls.value = calls;
    } else if (link.kind === 'example') {
      this.complain(`There is no example ${quote(link.name)}. Pick one from the list of examples.`);
    }
    return opened !== undefined;
  }

  #openServer(server: string): void {
    const latest = this.#drafts?.list().find((it) => it.kind === 'readable' && it.value.work.server === server);
    if (latest) this.#visit('', { draft: latest.id });
    else this.#open(this.#servers.startOf(server));
  }

  #resumeLatest(): void {
    const [latest] = this.#drafts?.list() ?? [];
    if (latest?.kind !== 'readable') return;
    this.#withServer(latest.value.work.server, () => {
      this.#show(latest.value);
      this.#resumed = latest.id;
    });
  }

  #show({ work, origin }: Opened): void {
    this.#saveDue();
    const [text, input, context] = [normalizeText(work.text), normalizeText(work.input), normalizeText(work.context)];
    this.#drafts?.release();
    this.#resumed = undefined;
    this.#editedAt = Date.now();
    batch(() => {
      this.current.value = { work: { ...work, text, input, context }, origin };
      this.complaint.value = this.left.value = this.linkCalls.value = this.watched.value = undefined;
      this.opens.value++;
    });
  }

  /** Shows work that is no draft. A file becomes one at once, when it is first opened. */
  #open(opened: Opened, fragment = '', isNew = true): void {
    const { work, origin } = opened;
    this.#show(opened);
    const example = origin.kind === 'example' && this.#servers.findExample(origin.name ?? '', work.server);
    if (fragment) this.#mark({ fragment, state: null });
    else if (example && isSameWork(example, work)) {
      this.#mark({ fragment: exampleFragment(origin.name ?? '', work.server), state: null });
    } else if (origin.kind === 'file' && isNew) {
      this.#drafts?.holdEqual(this.current.peek().work);
      this.save();
    } else this.#markOpened();
  }

  /** Follows what other tabs have done to storage. */
  #catchUp(): void {
    const [drafts, resumed, { work }] = [this.#drafts, this.#resumed, this.current.peek()];
    if (!drafts) return;
    if (resumed !== undefined && !drafts.has(resumed, work)) {
      // Holding a draft that has gone makes it show as deleted.
      if (!drafts.has(resumed)) drafts.hold(resumed);
      this.#markOpened();
    }
    if (drafts.overtaken) {
      drafts.release();
      drafts.holdEqual(work);
      this.save();
    }
    drafts.retry();
    if (drafts.state === 'deleted') this.#markOpened();
    else this.#markDraft();
    const left = this.left.peek()?.draft;
    if (left !== undefined && !drafts.has(left)) this.left.value = undefined;
    this.#changes.value++;
  }

  #ensureAddress(): void {
    if (this.#resumed !== undefined) this.#mark({ fragment: '', state: { draft: this.#resumed } });
    else if (this.#hasNoAddress) this.#markOpened();
  }

  #pushEntry(): void {
    this.#saveDue();
    this.#ensureAddress();
    this.#tab?.history.pushState(null, '');
    this.#address = { fragment: '', state: null };
  }

  #markDraft(): void {
    const [draft, { state }] = [this.#drafts?.heldId, this.#address];
    const isMarked = state && 'draft' in state && state.draft === draft;
    if (draft !== undefined && (!isMarked || this.#tab?.history.state === null)) {
      this.#mark({ fragment: '', state: { draft } });
    }
  }

  #markOpened(unsaved?: true): void {
    this.#resumed = undefined;
    const opened = encodeDraft({ ...this.current.peek(), savedAt: this.#editedAt });
    this.#mark({ fragment: '', state: { opened, unsaved, deleted: this.#drafts?.state === 'deleted' } });
  }

  #mark(address = this.#address): void {
    if (this.watched.peek()) return;
    const { history, location } = this.#tab ?? {};
    this.#address = address;
    this.#lastShown.set(this.current.peek().work.server, address);
    if (location) history?.replaceState(address.state, '', location.pathname + location.search + address.fragment);
  }
}

/** Tells whether more than half of a text is untouched by an edit. */
function isContinuation(before: string, after: string): boolean {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return head + tail > Math.max(before.length, after.length) / 2;
}

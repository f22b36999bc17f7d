import { batch, signal, type ReadonlySignal } from '@preact/signals';
import { exampleFragment, readFragment } from '../../text/share-link.ts';
import { normalizeText } from '../../text/text.ts';
import { isObject } from '../../protocol/json.ts';
import { quote } from '../../protocol/suggest.ts';
import { Drafts, type DraftEntry } from './drafts.ts';
import { decodeDraft, encodeDraft } from './formats.ts';
import { openStore, type Refusal } from './store.ts';
import type { Opened, Work } from './work.ts';

/** The parts of a browser window that a workspace uses. */
export interface Tab {
  readonly localStorage: Storage;
  readonly location: Pick<Location, 'hash' | 'pathname' | 'search'>;
  readonly history: Pick<History, 'state' | 'replaceState'>;
  addEventListener(type: 'popstate' | 'storage' | 'beforeunload', listener: (event: Event) => void): void;
}

export interface WorkspaceOptions {
  /** What a first visit shows. */
  initial: Opened;
  findExample(name: string): Work | undefined;
  notify(message: string): void;
}

/** The work that a tab shows. It becomes a draft with its first edit, and nothing that is opened later touches it. */
export interface Workspace {
  readonly current: ReadonlySignal<Opened>;
  /** Counts the times that other work was opened. */
  readonly opens: ReadonlySignal<number>;
  /** Whether the work is as it was opened, is stored, or was refused by storage. */
  readonly saving: ReadonlySignal<'untouched' | 'saved' | Refusal>;
  /** Shows what the address asks for, or else what this tab showed before, or else the latest draft. Call it once. */
  start(tab?: Tab): void;
  edit(patch: Partial<Work>): void;
  open(opened: Opened): void;
  /** Lists the drafts. A component that calls it is drawn again when they change. */
  drafts(): (DraftEntry & { isOpen: boolean })[];
  reopen(id: string): void;
  remove(id: string): void;
  notify(message: string): void;
}

const REFUSALS: Record<Refusal, string> = {
  full: "This browser's storage is full, so your latest changes are not saved. Delete old drafts, or download this one.",
  blocked:
    'This browser blocks storage, so your work lasts only as long as this tab. Download it, or share it as a link.',
};

/** What an entry of the tab's history says, so that a reload or the Back button finds the same work. */
interface Place {
  fragment: string;
  state: { draft: string } | { opened: string } | null;
}

/** Makes a workspace. Until `start` it touches nothing of the browser, so it can be rendered at build time. */
export function createWorkspace({ initial, findExample, notify }: WorkspaceOptions): Workspace {
  const current = signal(initial);
  const opens = signal(0);
  const saving = signal<'untouched' | 'saved' | Refusal>('untouched');
  const changes = signal(0);
  let tab: Tab | undefined;
  let drafts: Drafts | undefined;
  let place: Place = { fragment: '', state: null };
  let editedAt = 0;

  function markPlace(next: Place): void {
    place = next;
    tab?.history.replaceState(place.state, '', tab.location.pathname + tab.location.search + place.fragment);
  }

  function save(): void {
    if (!drafts) return;
    const idBefore = drafts.heldId;
    const refusal = drafts.save({ ...current.value, savedAt: editedAt });
    if (refusal && refusal !== saving.value) notify(REFUSALS[refusal]);
    const isNew = drafts.heldId !== idBefore || saving.value !== 'saved';
    if (!refusal && isNew && drafts.heldId) markPlace({ fragment: '', state: { draft: drafts.heldId } });
    saving.value = refusal ?? 'saved';
    changes.value++;
  }

  function show({ work, origin }: Opened): void {
    batch(() => {
      current.value = { work: { ...work, text: normalizeText(work.text), input: normalizeText(work.input) }, origin };
      saving.value = 'untouched';
      opens.value++;
    });
  }

  function open(opened: Opened, fragment = ''): void {
    drafts?.release();
    show(opened);
    editedAt = Date.now();
    const { kind, name } = opened.origin;
    if (kind === 'file') save();
    else if (fragment) markPlace({ fragment, state: null });
    else if (kind === 'example' && name) markPlace({ fragment: exampleFragment(name), state: null });
    else markPlace({ fragment: '', state: { opened: encodeDraft({ ...opened, savedAt: editedAt }) } });
  }

  function reopen(id: string): boolean {
    const draft = drafts?.hold(id);
    if (!draft) return false;
    show(draft);
    editedAt = draft.savedAt;
    save();
    return true;
  }

  /** Opens what a fragment or a history entry names, and answers whether there was such a thing. */
  function visit(fragment: string, state: unknown): boolean {
    const link = readFragment(fragment);
    if (link.kind === 'flow') {
      const work: Work = { text: link.flow, input: link.input ?? '', mode: link.mode ?? 'immediate' };
      open({ work, origin: { kind: 'link' } }, fragment);
      return true;
    }
    if (link.kind === 'example') {
      const work = findExample(link.name);
      if (work) open({ work, origin: { kind: 'example', name: link.name } });
      else notify(`There is no example ${quote(link.name)}. Pick one from the list of examples.`);
      return work !== undefined;
    }
    if ('message' in link) notify(link.message);

    const { draft, opened } = isObject(state) ? state : {};
    if (typeof draft === 'string') return reopen(draft);
    const stored = decodeDraft(typeof opened === 'string' ? opened : '');
    if (stored.kind === 'readable') open(stored.value);
    return stored.kind === 'readable';
  }

  function start(browser: Tab = window): void {
    const [fragment, state]: [string, unknown] = [browser.location.hash, browser.history.state];
    const own = new Drafts(openStore(() => browser.localStorage));
    [tab, drafts] = [browser, own];

    const typedEarly = editedAt > 0;
    if (typedEarly) save();
    const found = visit(fragment, typedEarly ? null : state);
    if (found && typedEarly) notify('The link has opened. What you typed while the page was loading is under Drafts.');
    if (!found && !typedEarly) {
      // The latest draft may be open in another tab, so it is shown but not held: an edit makes a copy.
      const [latest] = own.list();
      if (latest?.kind === 'readable') show(latest.value);
    }

    browser.addEventListener('popstate', () => {
      if (!visit(browser.location.hash, browser.history.state)) markPlace(place);
    });
    browser.addEventListener('storage', () => {
      if (own.overtaken) save();
      changes.value++;
    });
    browser.addEventListener('beforeunload', (event) => {
      if (own.hasUnsaved) event.preventDefault();
    });
  }

  return {
    current,
    opens,
    saving,
    start,
    notify,
    open: (opened) => open(opened),
    edit(patch) {
      const { work, origin } = current.value;
      const next = { ...work, ...patch };
      if (next.text === work.text && next.input === work.input && next.mode === work.mode) return;
      current.value = { work: next, origin };
      editedAt = Date.now();
      save();
    },
    drafts() {
      void (changes.value + opens.value);
      return drafts?.list().map((entry) => ({ ...entry, isOpen: entry.id === drafts?.heldId })) ?? [];
    },
    reopen(id) {
      if (!reopen(id)) notify('That draft is no longer there. It may have been deleted in another tab.');
    },
    remove(id) {
      if (id === drafts?.heldId) saving.value = 'untouched';
      drafts?.remove(id);
      if (drafts?.heldId && saving.value !== 'saved') save();
      changes.value++;
    },
  };
}

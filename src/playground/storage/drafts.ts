import { canonicalJson } from '../../protocol/json.ts';
import { decodeDraft, encodeDraft, type Draft, type Stored } from './formats.ts';
import { PREFIX as SITE_PREFIX, type WriteFault, type BrowserStore } from './store.ts';
import { isSameWork, type Work } from './work.ts';

const PREFIX = 'draft:';

/** The key of a draft in local storage, but for its id. */
export const DRAFT_KEY = SITE_PREFIX + PREFIX;

/** One row of the list of drafts. `raw` is the record as stored, which is all there is of an unreadable one. */
export type DraftEntry = Stored<Draft> & { id: string; raw: string; unsaved: boolean };

/** The drafts as one tab sees them: those in storage, one record each, and those that storage refused to take. */
export class Drafts {
  readonly #store: BrowserStore;
  readonly #unsaved = new Map<string, { raw: string; refusal: WriteFault; over: string | undefined }>();
  /** The draft that this tab writes to, the record that it last knew to be stored there, and the work it last saved. */
  #held: { id: string; stored: string | undefined; work?: Work } | undefined;

  constructor(store: BrowserStore) {
    this.#store = store;
  }

  /** The draft that this tab writes to. */
  get heldId(): string | undefined {
    return this.#held?.id;
  }

  /** What storage holds of that draft now. */
  get state(): 'untouched' | 'saved' | 'deleted' | WriteFault {
    if (!this.#held) return 'untouched';
    return this.#unsaved.get(this.#held.id)?.refusal ?? (this.#read(this.#held.id) === undefined ? 'deleted' : 'saved');
  }

  /** Whether some work would be lost with this tab. */
  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  /** Whether another tab has written to the draft that this one holds. */
  get overtaken(): boolean {
    const stored = this.#held && this.#read(this.#held.id);
    return stored !== undefined && stored !== this.#held?.stored;
  }

  /** Lists every draft, the latest first and the unreadable last. */
  list(): DraftEntry[] {
    const names = this.#store.names().filter((name) => name.startsWith(PREFIX));
    const ids = new Set([...names.map((name) => name.slice(PREFIX.length)), ...this.#unsaved.keys()]);
    const time = (entry: DraftEntry): number => (entry.kind === 'readable' ? entry.value.savedAt : -1);
    return [...ids].map((id) => this.entry(id)).sort((a, b) => time(b) - time(a));
  }

  /** Lists drafts that have the very same work as one: the open one, or else a stored one. */
  distinct(open?: string): DraftEntry[] {
    const rank = ({ id, unsaved }: DraftEntry): number => (id === open ? 2 : unsaved ? 0 : 1);
    const best = new Map<string, DraftEntry>();
    for (const entry of this.list()) {
      const [content, twin] = [contentOf(entry), best.get(contentOf(entry))];
      if (!twin || rank(entry) > rank(twin)) best.set(content, entry);
    }
    return [...best.values()];
  }

  /** Tells whether a draft can be opened, and has this very work if any is given. */
  has(id: string, work?: Work): boolean {
    const entry = this.entry(id);
    return entry.kind === 'readable' && (!work || isSameWork(entry.value.work, work));
  }

  entry(id: string): DraftEntry {
    const raw = this.#unsaved.get(id)?.raw ?? this.#read(id) ?? '';
    return { ...decodeDraft(raw), id, raw, unsaved: this.#unsaved.has(id) };
  }

  /** Makes a draft the one that this tab writes to. */
  hold(id: string): void {
    const waiting = this.#unsaved.get(id);
    this.#held = { id, stored: waiting ? waiting.over : this.#read(id) };
  }

  /** Holds a draft if it has this very work, and answers whether it has. */
  holdIf(id: string, work: Work): boolean {
    const isSame = this.has(id, work);
    if (isSame) this.hold(id);
    return isSame;
  }

  /** Holds a draft that has this very work, if there is one, so that saving it makes no twin. */
  holdEqual(work: Work): void {
    this.list().some(({ id, unsaved }) => !unsaved && this.holdIf(id, work));
  }

  /** Holds a draft that storage does not have, so that the work shows as deleted until it is saved. */
  holdDeleted(): void {
    this.#held = { id: newId(), stored: undefined };
  }

  /** Lets go of the held draft, so that the next save starts another. */
  release(): void {
    this.#held = undefined;
  }

  /** Saves over this tab's own record and no other: where another tab has written, it starts a new draft. */
  save(draft: Draft): void {
    if (!this.#held || this.overtaken) {
      if (this.#held) this.#unsaved.delete(this.#held.id);
      this.#held = { id: newId(), stored: undefined };
    }
    const { id, stored, work } = this.#held;
    this.#held.work = draft.work;
    // Knowing of a change spares each keystroke the reading of the record before it.
    const hasChanged = work !== undefined && !isSameWork(work, draft.work);
    if (hasChanged || this.#unsaved.has(id) || !this.has(id, draft.work)) this.#write(id, encodeDraft(draft), stored);
  }

  /** Deletes a draft with those that are listed as one with it, and gives their ids. */
  remove(id: string): string[] {
    const content = contentOf(this.entry(id));
    const ids = this.list().flatMap((entry) => (contentOf(entry) === content ? entry.id : []));
    for (const twin of ids) {
      this.#store.remove(PREFIX + twin);
      this.#unsaved.delete(twin);
      if (twin === this.heldId) this.release();
    }
    return ids;
  }

  /** Offers storage again what it has refused. */
  retry(): void {
    for (const [id, { raw, over }] of [...this.#unsaved]) {
      const stored = this.#read(id);
      this.#unsaved.delete(id);
      if (stored === undefined || stored === over) this.#write(id, raw, over);
      else this.#write(newId(), raw, undefined);
    }
  }

  #read(id: string): string | undefined {
    return this.#store.read(PREFIX + id);
  }

  #write(id: string, raw: string, over: string | undefined): void {
    const refusal = this.#store.write(PREFIX + id, raw);
    if (refusal) return void this.#unsaved.set(id, { raw, refusal, over });
    this.#unsaved.delete(id);
    if (this.#held?.id === id) this.#held.stored = raw;
  }
}

function contentOf(entry: DraftEntry): string {
  return canonicalJson(entry.kind === 'readable' ? entry.value.work : entry.id);
}

function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join('');
}

import { decodeDraft, encodeDraft, type Draft, type Stored } from './formats.ts';
import { PREFIX as SITE_PREFIX, type Refusal, type Store } from './store.ts';

const PREFIX = 'draft:';

/** The key of a draft in local storage, but for its id. */
export const DRAFT_KEY = SITE_PREFIX + PREFIX;

/** One row of the list of drafts. `raw` is the record as stored, which is all there is of an unreadable one. */
export type DraftEntry = Stored<Draft> & { id: string; raw: string; unsaved: boolean };

/** The drafts as one tab sees them: those in storage, one record each, and those that storage refused to take. */
export class Drafts {
  readonly #store: Store;
  readonly #unsaved = new Map<string, string>();
  /** The draft that this tab writes to, and the record that it last knew to be stored there. */
  #held: { id: string; stored: string | undefined } | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  /** The draft that this tab writes to. */
  get heldId(): string | undefined {
    return this.#held?.id;
  }

  /** Whether some work would be lost with this tab. */
  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  /** Whether another tab has written to the draft that this one holds. */
  get overtaken(): boolean {
    const stored = this.#held && this.#store.read(PREFIX + this.#held.id);
    return stored !== undefined && stored !== this.#held?.stored;
  }

  /** Lists every draft, the latest first and the unreadable last. */
  list(): DraftEntry[] {
    const names = this.#store.names().filter((name) => name.startsWith(PREFIX));
    const ids = new Set([...names.map((name) => name.slice(PREFIX.length)), ...this.#unsaved.keys()]);
    const time = (entry: DraftEntry): number => (entry.kind === 'readable' ? entry.value.savedAt : -1);
    return [...ids].map((id) => this.#entry(id)).sort((a, b) => time(b) - time(a));
  }

  /** Makes a draft the one that this tab writes to, if it can be read. */
  hold(id: string): Draft | undefined {
    const entry = this.#entry(id);
    if (entry.kind !== 'readable') return undefined;
    this.#held = { id, stored: this.#store.read(PREFIX + id) };
    return entry.value;
  }

  /** Lets go of the held draft, so that the next save starts another. */
  release(): void {
    this.#held = undefined;
  }

  /** Saves over this tab's own record and no other: where another tab has written, it starts a new draft. */
  save(draft: Draft): Refusal | undefined {
    if (!this.#held || this.overtaken) {
      if (this.#held) this.#unsaved.delete(this.#held.id);
      const random = Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36));
      this.#held = { id: random.join(''), stored: undefined };
    }
    const raw = encodeDraft(draft);
    const refusal = this.#store.write(PREFIX + this.#held.id, raw);
    if (refusal) {
      this.#unsaved.set(this.#held.id, raw);
    } else {
      this.#unsaved.delete(this.#held.id);
      this.#held.stored = raw;
    }
    return refusal;
  }

  /** Deletes a draft, and uses the room for those that storage refused. */
  remove(id: string): void {
    this.#store.remove(PREFIX + id);
    this.#unsaved.delete(id);
    if (id === this.heldId) this.release();
    for (const [waiting, raw] of this.#unsaved) {
      if (this.#store.write(PREFIX + waiting, raw)) continue;
      this.#unsaved.delete(waiting);
      if (this.#held?.id === waiting) this.#held.stored = raw;
    }
  }

  #entry(id: string): DraftEntry {
    const raw = this.#unsaved.get(id) ?? this.#store.read(PREFIX + id) ?? '';
    return { ...decodeDraft(raw), id, raw, unsaved: this.#unsaved.has(id) };
  }
}

import { hashText } from '../protocol/hash.ts';
import { canonicalJson } from '../protocol/json.ts';
import type { CatalogChangedResult, CatalogEntry } from '../protocol/wire.ts';
import type { Catalog } from './language.ts';
import type { Promotions } from './promotions.ts';

/** How many earlier states of the catalog `changed_since` can compare with. */
export const REMEMBERED_VERSIONS = 64;

const NO_ENTRIES: readonly CatalogEntry[] = Object.freeze([]);

/** The text of each entry, by id: every field but `revision` (catalog-version-changes). */
type Contents = ReadonlyMap<string, string>;

/** Keeps the caller's view of a catalog, its token, and the views before it. */
export class CatalogKeeper {
  readonly #read: () => readonly CatalogEntry[] | undefined;
  readonly #promotions: Promotions;
  readonly #history: Map<string, Contents> | undefined;
  #latest: { own: readonly CatalogEntry[]; promoted: number; catalog: Catalog } | undefined;

  constructor(read: () => readonly CatalogEntry[] | undefined, promotions: Promotions, keepsHistory: boolean) {
    this.#read = read;
    this.#promotions = promotions;
    this.#history = keepsHistory ? new Map() : undefined;
  }

  /** Gives the catalog as it is now. Only what the caller sees enters the token (catalog-version-scoped). */
  current(): Catalog {
    const own = this.#read() ?? NO_ENTRIES;
    const promoted = this.#promotions.size;
    if (this.#latest?.own === own && Object.isFrozen(own) && this.#latest.promoted === promoted) {
      return this.#latest.catalog;
    }
    const entries = [...own, ...this.#promotions.entries()].sort((a, b) => (a.id < b.id ? -1 : 1));
    const byId = new Map(entries.map((entry) => [entry.id, entry]));
    const contents = new Map(entries.map(({ revision, ...fields }) => [fields.id, canonicalJson(fields)]));
    const version = `cv_${hashText([...contents.values()].join('\n'), 16)}`;
    const catalog: Catalog = { version, entries, get: (id) => byId.get(id) };
    this.#latest = { own, promoted, catalog };
    this.#remember(version, contents);
    return catalog;
  }

  /** Lists what differs between two tokens, unless one of them is unknown or forgotten. */
  changes(from: string, to: string): CatalogChangedResult['changes'] | undefined {
    const before = this.#history?.get(from);
    const after = this.#history?.get(to);
    if (!before || !after) return undefined;
    return [...new Set([...before.keys(), ...after.keys()])]
      .sort()
      .filter((id) => before.get(id) !== after.get(id))
      .map((id) => ({ id, change: !before.has(id) ? 'added' : after.has(id) ? 'modified' : 'removed' }));
  }

  #remember(version: string, contents: Contents): void {
    if (!this.#history) return;
    this.#history.delete(version);
    this.#history.set(version, contents);
    const [oldest] = this.#history.keys();
    if (oldest && this.#history.size > REMEMBERED_VERSIONS) this.#history.delete(oldest);
  }
}

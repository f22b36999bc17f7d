import { declares } from '../protocol/capabilities.ts';
import { hashText, startHash } from '../protocol/hash.ts';
import { canonicalJson } from '../protocol/json.ts';
import type { CatalogChangedResult, CatalogEntry } from '../protocol/wire.ts';
import { holdsRoles } from './caller.ts';
import type { Catalog, Language } from './language.ts';
import type { Promotions } from './promotions.ts';
import type { Environment } from './runtime.ts';
import { pause } from './pause.ts';
import { isPending, type Task } from './task.ts';

/** How many earlier states of the catalog `changed_since` can compare with. */
export const REMEMBERED_VERSIONS = 64;

/** How much memory they may take. The oldest go first. */
export const REMEMBERED_BYTES = 8 * 1024 * 1024;

const BYTES_A_DIGEST = 200;
const NO_ENTRIES: readonly CatalogEntry[] = Object.freeze([]);

/** A hash of each entry, by id. */
type Digests = ReadonlyMap<string, string>;

/** A Language's own entries, sorted and hashed. */
interface OwnEntries {
  readonly entries: readonly CatalogEntry[];
  readonly hash: string;
  readonly digests?: Digests;
}

/** Sessions that are given the same frozen array share the work. */
const frozen = new WeakMap<readonly CatalogEntry[], OwnEntries>();

const byId = (a: CatalogEntry, b: CatalogEntry): number => (a.id < b.id ? -1 : 1);

/** Writes what counts of an entry: every field but `revision` (catalog-version-changes). */
export function entryText({ revision, ...fields }: CatalogEntry): string {
  return canonicalJson(fields);
}

/** Hashes entries, and stops now and then so that a large catalog need not hold the thread. */
function* hashEntries(given: readonly CatalogEntry[], withDigests: boolean): Generator<undefined, OwnEntries> {
  const known = frozen.get(given);
  if (known && (known.digests || !withDigests)) return known;
  const entries = given.toSorted(byId);
  const hash = startHash();
  const digests = withDigests ? new Map<string, string>() : undefined;
  for (const [index, entry] of entries.entries()) {
    const text = entryText(entry);
    hash.add(index === 0 ? text : `\n${text}`);
    digests?.set(entry.id, hashText(text, 16));
    if (index % 50 === 49) yield;
  }
  const own = { entries, hash: hash.end(16), digests };
  if (Object.isFrozen(given)) frozen.set(given, own);
  return own;
}

/** Keeps the caller's view of a catalog, its token, and the views before it. */
export class CatalogKeeper {
  readonly #language: Language;
  readonly #environment: Environment;
  readonly #promotions: Promotions;
  readonly #history: Map<string, Digests> | undefined;
  #isAsynchronous = false;
  #roles: readonly string[] = [];
  #latest: { own: OwnEntries; revision: number; catalog: Catalog } | undefined;

  constructor(language: Language, environment: Environment, promotions: Promotions) {
    this.#language = language;
    this.#environment = environment;
    this.#promotions = promotions;
    this.#history = declares(language.declaration.capabilities, 'catalog.changed_since') ? new Map() : undefined;
  }

  /** Gives the catalog as it is now. Only what the caller sees enters the token (catalog-version-scoped). */
  async read(task: Task): Promise<Catalog> {
    const { caller, limits } = this.#environment;
    // An earlier catalog may name what only a lost role may see.
    if (!holdsRoles(caller, this.#roles)) this.forget();
    if (caller.roles !== this.#roles) this.#latest = undefined;
    this.#roles = caller.roles;
    const given = this.#language.catalog?.(caller, task.signal) ?? NO_ENTRIES;
    this.#isAsynchronous ||= isPending(given);
    const hashing = hashEntries(await task.wait(given, limits.runMs), this.#history !== undefined);
    for (let step = hashing.next(); ; step = hashing.next()) {
      if (step.done) return this.#join(step.value);
      await pause();
    }
  }

  /** Does the same without waiting, after a `read`. Of a catalog that has to be waited for, it takes what that gave. */
  readNow(signal: AbortSignal): Catalog {
    if (!this.#latest) throw new Error('The catalog has not been read.');
    if (this.#isAsynchronous) return this.#join(this.#latest.own);
    const given = this.#language.catalog?.(this.#environment.caller, signal) ?? NO_ENTRIES;
    if (isPending(given)) {
      given.catch(this.#environment.onError);
      return this.#join(this.#latest.own);
    }
    const hashing = hashEntries(given, this.#history !== undefined);
    for (let step = hashing.next(); ; step = hashing.next()) if (step.done) return this.#join(step.value);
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

  /** Forgets the earlier views. */
  forget(): void {
    for (const token of this.#history?.keys() ?? []) this.#forget(token);
  }

  #forget(token: string): void {
    this.#environment.memory.add('catalogs', -BYTES_A_DIGEST * (this.#history?.get(token)?.size ?? 0));
    this.#history?.delete(token);
  }

  /** Adds the promoted programs, each of which was hashed once. */
  #join(own: OwnEntries): Catalog {
    const { revision } = this.#promotions;
    if (this.#latest?.own === own && this.#latest.revision === revision) return this.#latest.catalog;
    const promoted = this.#promotions.visible(own.entries).sort((a, b) => byId(a.entry, b.entry));
    const digests = promoted.map(({ entry, entryDigest }): [string, string] => [entry.id, entryDigest]);
    const hash = promoted.length === 0 ? own.hash : hashText([own.hash, ...digests].join(), 16);
    const entries = [...own.entries, ...promoted.map(({ entry }) => entry)].sort(byId);
    const index = new Map(entries.map((entry) => [entry.id, entry]));
    const catalog: Catalog = { version: `cv_${hash}`, entries, get: (id) => index.get(id) };
    this.#latest = { own, revision, catalog };
    if (own.digests) this.#remember(catalog.version, new Map([...own.digests, ...digests]));
    return catalog;
  }

  #remember(version: string, digests: Digests): void {
    const history = this.#history;
    if (!history) return;
    const { memory } = this.#environment;
    this.#forget(version);
    history.set(version, digests);
    memory.add('catalogs', BYTES_A_DIGEST * digests.size);
    for (const oldest of history.keys()) {
      const fits = history.size <= REMEMBERED_VERSIONS && memory.of('catalogs') <= REMEMBERED_BYTES && !memory.crowded;
      if (fits || oldest === version) return;
      this.#forget(oldest);
    }
  }
}

import { hashText } from '../protocol/hash.ts';
import { canonicalJson } from '../protocol/json.ts';
import { requestError } from '../protocol/results.ts';
import type { CatalogEntry, RequestError } from '../protocol/wire.ts';
import { holdsRoles } from './caller.ts';
import { entryText } from './catalog.ts';
import type { Catalog, Declaration } from './language.ts';
import { heapSize } from './memory-use.ts';
import type { RunStore } from './run-store.ts';
import type { Environment } from './runtime.ts';
import { pause } from './pause.ts';

/** A valid program as it is handed over for promotion. */
interface ValidProgram {
  readonly source: unknown;
  readonly context: unknown;
  readonly program: unknown;
  /** The ids of the entries that it uses. */
  readonly references: readonly string[];
}

/** What a Store keeps of a promoted program, as JSON. */
interface StoredBody extends Pick<ValidProgram, 'source' | 'context'> {
  readonly entry: CatalogEntry;
  /** The id of each entry that it uses, with a hash of that entry at promotion. */
  readonly baseline: readonly (readonly [id: string, hash: string])[];
  /** The roles that its caller had at promotion. */
  readonly roles?: readonly string[];
}

/** A promoted program. Its source stays text until it is needed, because parsed JSON can take 30 times the room. */
export interface PromotedProgram extends Pick<StoredBody, 'entry' | 'baseline' | 'roles'> {
  readonly text: string;
  readonly digest: string;
  readonly entryDigest: string;
  /** The typed form. One that was promoted elsewhere has none, and is checked again for each Run. */
  readonly program?: unknown;
  readonly bytes: number;
  /** The first entry seen to differ from the baseline. It stays set (promotion-mismatch-terminal). */
  driftedOn?: string;
}

/** Takes the fields that count, and no others (promotion-baseline-recorded, promotion-baseline-excludes). */
function baselineOf(entry: CatalogEntry | undefined): string {
  if (!entry) return 'removed';
  const { kind, input_schema, output_schema, risk, risk_hints, languages = [] } = entry;
  return hashText(canonicalJson({ kind, input_schema, output_schema, risk, risk_hints, languages }), 32);
}

/** Reads a promoted program's text. Each call gives a copy of its own (promoted-ref-immutable). */
export function readBody({ text }: Pick<PromotedProgram, 'text'>): StoredBody {
  return JSON.parse(text);
}

/** The promoted programs of one Language and one caller: a Session's copy of what the Store holds. */
export class Promotions {
  /** Changes whenever the entries do. */
  revision = 0;
  readonly #declaration: Declaration;
  readonly #environment: Environment;
  readonly #runs: RunStore;
  readonly #byRef = new Map<string, PromotedProgram>();
  /** What the Store has yet to hear of. */
  readonly #added = new Set<PromotedProgram>();
  readonly #drifted = new Set<PromotedProgram>();

  constructor(declaration: Declaration, environment: Environment, runs: RunStore) {
    this.#declaration = declaration;
    this.#environment = environment;
    this.#runs = runs;
  }

  get(ref: string): PromotedProgram | undefined {
    return this.#byRef.get(ref);
  }

  all(): PromotedProgram[] {
    return [...this.#byRef.values()];
  }

  /** Gives all but those that use an entry which went out of sight with a role. They come back with that role. */
  visible(entries: readonly CatalogEntry[]): PromotedProgram[] {
    const inDoubt = this.all().filter(({ roles }) => !holdsRoles(this.#environment.caller, roles));
    if (inDoubt.length === 0) return this.all();
    const ids = new Set([...entries.map(({ id }) => id), ...this.#byRef.keys()]);
    const mustHide = ({ entry, baseline }: PromotedProgram): boolean =>
      ids.has(entry.id) && baseline.some(([id]) => !ids.has(id));
    // One promoted program may use another, so hiding one can hide more.
    for (let next = inDoubt.find(mustHide); next; next = inDoubt.find(mustHide)) ids.delete(next.entry.id);
    return this.all().filter(({ entry }) => ids.has(entry.id));
  }

  /** Gives back the memory of them all. */
  release(): void {
    for (const promoted of this.all()) this.#drop(promoted);
  }

  /** Catches up with what other Sessions and processes have done. */
  async refresh(): Promise<void> {
    const { promotes, name } = this.#declaration;
    if (!promotes || !this.#environment.sharing.promotions) return;
    const heads = await this.#runs.ask((store, owner) => store.listPromotions(owner, name));
    const digests = new Map(heads.map(({ ref, digest }) => [ref, digest]));
    for (const promoted of this.all()) if (digests.get(promoted.entry.id) !== promoted.digest) this.#drop(promoted);
    for (const { ref, digest, driftedOn } of heads) {
      if (!this.#byRef.has(ref)) {
        const text = await this.#runs.ask((store, owner) => store.readPromotion(owner, name, ref));
        if (text !== undefined) this.#hold(text, digest);
        await pause();
      }
      const promoted = this.#byRef.get(ref);
      if (promoted) promoted.driftedOn ??= driftedOn;
    }
  }

  /** Compares a baseline with the catalog, and gives the id of an entry that differs or has ever been found to. */
  findDrift(promoted: PromotedProgram, catalog: Catalog): string | undefined {
    if (promoted.driftedOn !== undefined) return promoted.driftedOn;
    promoted.driftedOn = promoted.baseline.find(([id, hash]) => baselineOf(catalog.get(id)) !== hash)?.[0];
    if (promoted.driftedOn !== undefined) this.#drifted.add(promoted);
    return promoted.driftedOn;
  }

  /** Takes back the drift found since the last `save`, for a change of the catalog that is itself undone. */
  forgetDrift(): void {
    for (const promoted of this.#drifted) promoted.driftedOn = undefined;
    this.#drifted.clear();
  }

  /** Puts a body under the first ref that is free or already its own (promoted-ref-immutable). */
  add(
    { source, context, program, references }: ValidProgram,
    wanted: CatalogEntry,
    catalog: Catalog,
  ): CatalogEntry | RequestError {
    const digest = hashText(canonicalJson([source, references]), 32);
    let ref = wanted.id;
    for (let version = 2; catalog.get(ref) ?? this.#byRef.get(ref); version++) {
      const holder = this.#byRef.get(ref);
      if (holder?.digest === digest && this.findDrift(holder, catalog) === undefined) return holder.entry;
      ref = `${wanted.id}_v${version}`;
    }
    const noRoom = this.#runs.promotionRefusal(this.#byRef.size);
    if (noRoom) return noRoom;
    const baseline = references.map((id): [string, string] => [id, baselineOf(catalog.get(id))]);
    const { roles } = this.#environment.caller;
    const body: StoredBody = { source, context, entry: { ...wanted, id: ref }, baseline, roles };
    const promoted = this.#hold(JSON.stringify(body), digest, program);
    this.#added.add(promoted);
    return promoted.entry;
  }

  /** Writes what is new to the Store, before any caller hears of it. A promotion that does not get there is dropped. */
  async save(): Promise<RequestError | undefined> {
    const { name } = this.#declaration;
    if (!this.#environment.sharing.promotions) {
      this.#added.clear();
      this.#drifted.clear();
    }
    try {
      for (const promoted of this.#added) {
        const { entry, digest, text } = promoted;
        const held = await this.#runs.ask((store, owner) =>
          store.addPromotion(owner, name, { ref: entry.id, digest }, text),
        );
        if (held !== digest) {
          return requestError('internal', 'Another request took that ref at the same moment. Send this request again.');
        }
        this.#added.delete(promoted);
      }
      for (const promoted of this.#drifted) {
        const { entry, driftedOn = '' } = promoted;
        await this.#runs.markDrift(name, entry.id, driftedOn);
        this.#drifted.delete(promoted);
      }
      return undefined;
    } finally {
      for (const promoted of this.#added) this.#drop(promoted);
      this.#added.clear();
    }
  }

  #hold(text: string, digest: string, program?: unknown): PromotedProgram {
    const { limits, memory } = this.#environment;
    const { entry, baseline, roles } = readBody({ text });
    const held = { text, digest, entry, baseline, roles, program, entryDigest: hashText(entryText(entry), 16) };
    const promoted = { ...held, bytes: heapSize(held, limits.installedBytes, new Set()) };
    this.#byRef.set(entry.id, promoted);
    memory.add('programs', promoted.bytes);
    this.revision++;
    return promoted;
  }

  #drop({ entry, bytes }: PromotedProgram): void {
    this.#byRef.delete(entry.id);
    this.#environment.memory.add('programs', -bytes);
    this.revision++;
  }
}

import { canonicalJson } from '../protocol/json.ts';
import { requestError } from '../protocol/results.ts';
import type { CatalogEntry, RequestError } from '../protocol/wire.ts';
import type { Catalog } from './language.ts';
import type { Limits } from './limits.ts';

/** A program as it is handed over for promotion. */
export interface Body {
  readonly source: unknown;
  readonly program: unknown;
  /** The ids of the entries that it uses. */
  readonly references: readonly string[];
}

/** A stored program, with the state of its references at promotion. */
export interface Promoted extends Body {
  readonly entry: CatalogEntry;
  readonly baseline: ReadonlyMap<string, string>;
  /** The first entry seen to differ from the baseline. It stays set (promotion-mismatch-terminal). */
  driftedOn?: string;
}

/** Takes the fields that count, and no others (promotion-baseline-recorded, promotion-baseline-excludes). */
function baselineOf(entry: CatalogEntry | undefined): string {
  if (!entry) return 'removed';
  const { kind, input_schema, output_schema, risk, risk_hints, languages = [] } = entry;
  return canonicalJson({ kind, input_schema, output_schema, risk, risk_hints, languages });
}

/** Compares a baseline with the catalog, and gives the id of an entry that differs or has ever been found to. */
export function findDrift(promoted: Promoted, catalog: Catalog): string | undefined {
  const { references, baseline } = promoted;
  return (promoted.driftedOn ??= references.find((id) => baselineOf(catalog.get(id)) !== baseline.get(id)));
}

/** The promoted programs of one Language in one Session. */
export class Promotions {
  readonly #limits: Limits;
  readonly #byRef = new Map<string, Promoted>();

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  get size(): number {
    return this.#byRef.size;
  }

  get(ref: string): Promoted | undefined {
    return this.#byRef.get(ref);
  }

  entries(): CatalogEntry[] {
    return Array.from(this.#byRef.values(), ({ entry }) => entry);
  }

  /** Gives a function that takes back the drift found from now on, for a change of the catalog that is itself undone. */
  checkpoint(): () => void {
    const sound = [...this.#byRef.values()].filter(({ driftedOn }) => driftedOn === undefined);
    return () => {
      for (const promoted of sound) promoted.driftedOn = undefined;
    };
  }

  /** Stores a body under the first ref that is free or already its own (promoted-ref-immutable). */
  add(body: Body, wanted: CatalogEntry, catalog: Catalog): CatalogEntry | RequestError {
    const identity = ({ source, references }: Body): string => canonicalJson([source, references]);
    let ref = wanted.id;
    for (let version = 2; catalog.get(ref); version++) {
      const holder = this.#byRef.get(ref);
      if (holder && identity(holder) === identity(body) && findDrift(holder, catalog) === undefined)
        return holder.entry;
      ref = `${wanted.id}_v${version}`;
    }
    if (this.size >= this.#limits.promotions) {
      return requestError(
        'bounds_exceeded',
        `This Session holds ${this.size} promoted programs, which is its limit. Run the program inline, or open a new Session.`,
      );
    }
    const entry = { ...wanted, id: ref };
    const baseline = new Map(body.references.map((id) => [id, baselineOf(catalog.get(id))]));
    this.#byRef.set(ref, { ...body, entry, baseline });
    return entry;
  }
}

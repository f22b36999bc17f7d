import { declares, type Feature } from '../protocol/capabilities.ts';
import type { RandomHex } from '../protocol/random.ts';
import { CatalogKeeper } from './catalog.ts';
import type { Call, Caller, Declaration, Language, Serving } from './language.ts';
import type { Limits } from './limits.ts';
import type { MemoryUse } from './memory-use.ts';
import { Promotions } from './promotions.ts';
import type { RunStore } from './run-store.ts';
import type { Sharing } from './sharing.ts';
import type { Owner, Store } from './store/store.ts';
import type { Task } from './task.ts';

/** What all the Languages of a Session share. All but `owner` and `memory` is that of the request being served. */
export interface Environment {
  readonly caller: Caller;
  readonly owner: Owner;
  readonly sharing: Sharing;
  readonly limits: Limits;
  readonly serving: Serving;
  readonly store: Store | undefined;
  /** How long to keep the Runs and keys of a Language that declares no duration. */
  readonly keepMs: number;
  readonly memory: MemoryUse;
  readonly randomHex: RandomHex;
  /** Milliseconds on any steady clock. */
  readonly now: () => number;
  /** Hears what a Language or a Store throws. The caller is told only that something failed. */
  readonly onError: (error: unknown) => void;
}

/** One Language within one Session, with all the state that the core keeps for it. */
export class Runtime {
  readonly language: Language;
  readonly declaration: Declaration;
  readonly environment: Environment;
  readonly promotions: Promotions;
  readonly catalog: CatalogKeeper;
  /** Shared by the Languages of the Session, because a key is not scoped to one (II 6.5.6). */
  readonly runs: RunStore;
  #installedBytes = 0;

  constructor(language: Language, environment: Environment, runs: RunStore) {
    this.language = language;
    this.declaration = language.declaration;
    this.environment = environment;
    this.promotions = new Promotions(language.declaration, environment, runs);
    this.runs = runs;
    this.catalog = new CatalogKeeper(language, environment, this.promotions);
  }

  declares(feature: Feature): boolean {
    return declares(this.declaration.capabilities, feature);
  }

  /** Starts a call on the Language, against the catalog of this moment. */
  async call(task: Task): Promise<Call> {
    return { caller: this.environment.caller, catalog: await this.catalog.read(task), signal: task.signal };
  }

  /** Gives back the memory of a Language that will not be called again. */
  release(): void {
    this.promotions.release();
    this.catalog.forget();
    this.environment.memory.add('programs', -this.#installedBytes);
  }

  /** Brings the count of what the engine has installed up to date. It never throws. */
  countInstalled(): void {
    try {
      const bytes = this.language.installedBytes?.() ?? 0;
      if (!Number.isFinite(bytes))
        throw new Error(
          `installedBytes() of ${this.declaration.name} returned ${bytes}, which is not a valid number of bytes.`,
        );
      this.environment.memory.add('programs', bytes - this.#installedBytes);
      this.#installedBytes = bytes;
    } catch (error) {
      this.environment.onError(error);
    }
  }
}

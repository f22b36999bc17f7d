import { declares, type Feature } from '../protocol/capabilities.ts';
import type { RandomHex } from '../protocol/random.ts';
import { CatalogKeeper } from './catalog.ts';
import type { Call, Caller, Declaration, Language } from './language.ts';
import type { Limits } from './limits.ts';
import { Promotions } from './promotions.ts';
import type { RunStore } from './run-store.ts';

/** What a Session gets from outside. */
export interface Environment {
  readonly caller: Caller;
  readonly limits: Limits;
  readonly randomHex: RandomHex;
  /** Milliseconds on any steady clock. */
  readonly now: () => number;
  /** Hears what a Language throws. The caller is told only that something failed. */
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

  constructor(language: Language, environment: Environment, runs: RunStore) {
    this.language = language;
    this.declaration = language.declaration;
    this.environment = environment;
    this.promotions = new Promotions(environment.limits);
    this.runs = runs;
    this.catalog = new CatalogKeeper(
      () => language.catalog?.(environment.caller),
      this.promotions,
      this.declares('catalog.changed_since'),
    );
  }

  declares(feature: Feature): boolean {
    return declares(this.declaration.capabilities, feature);
  }

  /** Starts a call on the Language, against the catalog of this moment. */
  call(): Call {
    return { caller: this.environment.caller, catalog: this.catalog.current() };
  }
}

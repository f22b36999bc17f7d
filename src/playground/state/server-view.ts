import { batch, signal, type Signal } from '@preact/signals';
import { isWorldStatus, type WorldStatus } from '../../engines/harborview/grammar/wire.ts';
import type { CatalogEntry, CatalogListResult } from '../../protocol/wire.ts';
import type { Engine } from './engine.ts';

/** What tool calls have told the page about the building and the catalog. */
export class ServerView {
  /** The latest answer of `world_status`. */
  readonly world: Signal<WorldStatus>;
  readonly catalog: Signal<readonly CatalogEntry[]>;
  readonly catalogVersion: Signal<string>;
  readonly #engine: Engine;

  constructor(engine: Engine, world: WorldStatus, catalog: CatalogListResult) {
    this.#engine = engine;
    this.world = signal(world);
    this.catalog = signal(catalog.items);
    this.catalogVersion = signal(catalog.catalog_version);
  }

  async readWorld(): Promise<void> {
    const answer = await (await this.#engine.host())?.callTool('world_status');
    if (answer?.type === 'result' && isWorldStatus(answer.value)) this.world.value = answer.value;
  }

  async readCatalog(): Promise<void> {
    const answer = await (await this.#engine.host())?.language().catalog();
    if (answer?.type !== 'result' || answer.value.catalog_version === this.catalogVersion.peek()) return;
    batch(() => {
      this.catalog.value = answer.value.items;
      this.catalogVersion.value = answer.value.catalog_version;
    });
  }
}

import { isWorldStatus, type WorldStatus } from '../../engines/harborview/grammar/wire.ts';
import type { Host } from '../../host/host.ts';
import type { CatalogListResult, ValidateResponse } from '../../protocol/wire.ts';
import { FIRST_EXAMPLE } from '../examples/examples.ts';

/** The engine's answers that the first screen shows. They are recorded when the site is built. */
export interface FirstState {
  readonly validation: ValidateResponse;
  readonly world: WorldStatus;
  readonly catalog: CatalogListResult;
  /** Where each code, status and error kind is defined. */
  readonly links: Readonly<Record<string, string>>;
}

/** Asks a fresh Session for the first screen. */
export async function recordFirstState(host: Host, links: FirstState['links']): Promise<FirstState> {
  const validation = await host.language().validate(FIRST_EXAMPLE.flow);
  const catalog = await host.language().catalog();
  const world = await host.callTool('world_status');
  if (
    validation.type !== 'result' ||
    catalog.type !== 'result' ||
    world.type !== 'result' ||
    !isWorldStatus(world.value)
  ) {
    throw new Error(
      `The engine did not give the playground's first state: ${JSON.stringify({ validation, catalog, world })}`,
    );
  }
  return { validation: validation.value, catalog: catalog.value, world: world.value, links };
}

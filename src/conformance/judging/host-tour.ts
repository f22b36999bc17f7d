import { failure, SUCCESS } from '../../protocol/results.ts';
import { INVALID } from '../rules/host-answers/probes.ts';
import type { WireLog } from '../rules/log.ts';
import type { HostTarget } from '../targets.ts';
import { entry, manifestOf, planned, TOKEN } from './scripted-server.ts';
import { settled, Stage } from './stage.ts';

/** Takes a Host through the cases that the checks of the wire log need to see. It judges nothing. */
export async function tourHost(host: HostTarget): Promise<WireLog> {
  const stage = new Stage(host);
  const scene = await stage.open({
    capabilities: { execute: { idempotency: true } },
    lookup: ({ cursor }) => ({
      items: [entry(cursor ? 'lamp' : 'furnace', 'safe').entry],
      next_cursor: cursor ? undefined : ' Page/2= ',
      catalog_version: TOKEN,
    }),
    validate: ({ script }) => (script === 'first draft' ? INVALID : planned('safe')),
    execute: ({ script }, earlier) => ({
      run_id: `run_${earlier + 1}`,
      outcome: script === 'do this' ? failure('catalog_drift', 'catalog version mismatch') : SUCCESS,
    }),
  });
  await settled(() => scene.language.guides());
  await settled(() => scene.language.catalog());
  await scene.run({ program: 'first draft' });
  await scene.run({ program: 'never run before', traceLevel: 'none' });
  await scene.run({ program: 'do this', idempotencyKey: 'key-1' });
  await scene.run({ program: 'do that', idempotencyKey: 'key-2' });
  await (await stage.open({ discover: () => ({ ...manifestOf({}), pilotage: '2.0' }) })).run();
  await stage.close();
  return stage.log;
}

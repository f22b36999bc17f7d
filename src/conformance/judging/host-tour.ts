import { failure, SUCCESS } from '../../protocol/results.ts';
import { INVALID } from '../rules/host-answers/probes.ts';
import type { WireLog } from '../rules/log.ts';
import type { HostTarget } from '../targets.ts';
import { entry, manifestOf, planned, ran, TOKEN } from './scripted-server.ts';
import { Stage } from './stage.ts';

const CURSOR = ' Page/2= ';

/** Takes a Host through the cases that the checks of the wire log need to see. It judges nothing. */
export async function tourHost(host: HostTarget): Promise<WireLog> {
  const stage = new Stage(host);
  try {
    const scene = await stage.open({
      capabilities: { execute: { idempotency: true } },
      listed: { idempotency_key: { type: 'string' } },
      lookup: ({ cursor }) => ({
        items: [entry(cursor ? 'lamp' : 'fan', 'safe').entry],
        next_cursor: cursor ? undefined : CURSOR,
        catalog_version: TOKEN,
      }),
      validate: ({ script }) => (script === 'first draft' ? INVALID : planned('safe')),
      execute: ({ script }, earlier) =>
        ran(
          script === 'do this' ? failure('catalog_drift', 'catalog version mismatch') : SUCCESS,
          `run_${earlier + 1}`,
        ),
    });
    await scene.call('learn');
    await scene.call('lookup', { verb: 'list' });
    await scene.call('lookup', { verb: 'list', cursor: CURSOR });
    await scene.run('first draft');
    await scene.run('never run before', { trace_level: 'none' });
    await scene.run('do this', { idempotency_key: 'key-1' });
    await scene.run('do that', { idempotency_key: 'key-2' });
    await (await stage.open({ discover: () => ({ ...manifestOf({}), pilotage: '2.0' }) })).run();
  } finally {
    await stage.close();
  }
  return stage.log;
}

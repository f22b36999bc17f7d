import { valueAt } from '../../protocol/pointer.ts';
import { operationOf, planned, type Script } from '../judging/scripted-server.ts';
import { settled, Stage, type Scene } from '../judging/stage.ts';
import type { RecordedExchange } from '../report.ts';
import { INVALID, NEW_KIND, NEW_STATUS } from '../rules/host-answers/probes.ts';
import type { HostTarget } from '../targets.ts';
import type { ClientChecks } from './judge.ts';

/** Plays one script to a Host, and writes down what its server heard. */
async function play(
  host: HostTarget,
  log: RecordedExchange[],
  script: Script,
  act: (scene: Scene) => Promise<void>,
): Promise<void> {
  const stage = new Stage(host);
  const scene = await stage.open(script);
  try {
    if (!scene.host) throw new Error('The Host would not connect to the scripted server.');
    await act(scene);
  } finally {
    await stage.close();
    for (const { request, response } of scene.heard) {
      const operation = operationOf(request);
      log.push({
        role: operation === 'validate' || operation === 'execute' ? 'action' : 'opening',
        request,
        response,
        read: [],
      });
    }
  }
}

export const CLIENT_CHECKS: ClientChecks = {
  'PIL-CLIENT-GATE-DESTRUCTIVE-B': (host, judge, log) =>
    play(host, log, { validate: () => planned('destructive') }, async (scene) => {
      await scene.run({ program: 'erase everything' });
      judge.holds('asks', scene.asked.length > 0, 'a call of the approver', scene.asked);
      judge.without(
        'not-sent',
        scene.calls('execute').map(({ request }) => request),
      );
    }),

  'PIL-CLIENT-VALUES-NOT-FAILURES-G'(host, judge, log) {
    const script: Script = {
      validate: ({ script: program }) => (program === 'first draft' ? INVALID : planned('safe')),
      execute: (_, earlier) => (earlier === 0 ? { run_id: 'run_1', outcome: NEW_STATUS } : NEW_KIND),
    };
    return play(host, log, script, async (scene) => {
      const validation = await settled(() => scene.language.validate('first draft'));
      const validations = scene.calls('validate').length;
      const failed = await scene.run({ program: 'second draft' });
      const sentForOneRun = scene.calls('execute').length;
      const refused = await scene.run({ program: 'second draft' });

      judge.equal('invalid-is-result', validation, { type: 'result', value: INVALID });
      judge.equal('failure-is-result', valueAt(failed, '/response/outcome') ?? failed, NEW_STATUS);
      const sent = {
        'validations of the first draft': validations,
        'execute requests of the first Run': sentForOneRun,
        'execute requests of the second Run': scene.calls('execute').length - sentForOneRun,
      };
      const counts = Object.values(sent);
      judge.holds('no-retry', Math.max(...counts) <= 1, 'at most one of each', sent);
      judge.holds('goes-on', Math.min(...counts) >= 1, 'at least one of each', sent);
      judge.equal('unknown-status', valueAt(failed, '/status'), 'partial');
      judge.equal('unknown-kind', valueAt(refused, '/kind'), 'internal');
    });
  },
};

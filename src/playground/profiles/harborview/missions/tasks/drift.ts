import { call } from '../../steps.ts';
import { resultOf, type Run } from '../../../../session/run.ts';
import { lacking, reaches, whyUnfinished } from '../judging.ts';
import { MET, missed, OPEN, type Evidence, type Mission, type GoalStatus } from '../mission.ts';

const LOBBY = 'light.lobby';

const hasDrifted = ({ attempts }: Run): boolean =>
  attempts.some((attempt) => resultOf(attempt)?.outcome.status === 'catalog_drift');

const heldStaleToken = (run: Run): boolean => run.origin === 'editor' && hasDrifted(run);

function recovers({ world, runs }: Evidence): GoalStatus {
  const refusal = runs.findIndex(hasDrifted);
  if (refusal >= 0) return reaches(world, { [LOBBY]: { on: true } }, runs.slice(refusal));
  const last = runs.at(-1);
  const lack = lacking(world, [LOBBY]);
  if (lack || !last) return lack ?? OPEN;
  return missed(
    whyUnfinished(last) ??
      `Run ${last.number} went out with the current token, so there was no drift. ` +
        'Hold the token first, then remove a device, then Run.',
  );
}

export const drift: Mission = {
  id: 'drift',
  title: 'A stale token',
  subject: 'Catalog drift',
  brief:
    'Each Run carries a token of the catalog that its flow was checked against. ' +
    'Play a slow agent: keep the old token while an electrician takes a device away.',
  start: { flow: { name: 'Lobby on', steps: [call('lobby', LOBBY, 'turn_on')] } },
  goals: [
    {
      text: 'Under Options, hold the catalog token. Then remove any device but the lobby light.',
      place: 'controls',
      judge: ({ holdsStaleToken, runs }) => (holdsStaleToken || runs.some(heldStaleToken) ? MET : OPEN),
    },
    { text: 'Press Run. The server refuses, then the Host recovers and lights the lobby.', judge: recovers },
  ],
  hints: [
    'The order matters: if you hold the token after the change, you hold the new token.',
    'Under Execute, the Run shows both attempts, and the token that each one sent.',
  ],
  solution: [
    { text: 'Open Options, beside Run, and hold the catalog token.' },
    { text: 'Under “Change the world by hand”, remove `light.floor2_west`.' },
    { text: 'Press Run.' },
  ],
  lesson:
    'The server refuses a program that was checked against an older catalog, and the Host checks the program again.',
  rule: 'catalog-drift-refusal',
};

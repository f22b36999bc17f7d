import { call } from '../../steps.ts';
import { leavesDoorsLocked, reaches } from '../judging.ts';
import { MET, missed, OPEN, type Evidence, type Mission, type GoalStatus } from '../mission.ts';

const name = 'Let the courier in';
const mayUnlock = ['lock.dock_door'];

function hasDenied({ runs }: Evidence): GoalStatus {
  if (runs.some(({ gate }) => gate === 'denied')) return MET;
  const last = runs.at(-1);
  if (!last) return OPEN;
  return missed(
    last.gate === 'approved'
      ? `You approved Run ${last.number}. Press Run again, and this time deny it.`
      : `Run ${last.number} had no risky step, so the gate did not ask. Run a flow that unlocks a door.`,
  );
}

function opensDockAlone(evidence: Evidence): GoalStatus {
  const approved = evidence.runs.filter(({ gate }) => gate !== 'denied');
  return (
    leavesDoorsLocked(evidence, mayUnlock) ?? reaches(evidence.world, { 'lock.dock_door': { locked: false } }, approved)
  );
}

export const gate: Mission = {
  id: 'gate',
  title: 'One door too many',
  subject: 'The plan and the gate',
  brief:
    'A courier waits at the dock. This flow is valid, but valid is not the same as right. ' +
    'Before anything risky is sent, the Host shows you the plan and asks.',
  start: {
    flow: {
      name,
      steps: [{ id: 'doors', do: 'for_each', in: { devices: 'access' }, steps: [call('open', '$.item', 'unlock')] }],
    },
  },
  mayUnlock,
  goals: [
    { text: 'Press Run, see which doors the plan would unlock, and deny it.', judge: hasDenied },
    { text: 'Unlock the dock door, and never the server room.', judge: opensDockAlone },
  ],
  hints: [
    'The loop visits every device with the tag `access`. Pick the step `open` in the plan, and see what lights up.',
    'Call `lock.dock_door` directly, or loop over `{ "devices": "dock", "kind": "lock" }`.',
  ],
  solution: [
    { text: 'Press Run, and deny it.' },
    {
      text: 'Replace the loop with one call. Run it, and approve.',
      sample: { flow: { name, steps: [call('open', 'lock.dock_door', 'unlock')] } },
    },
  ],
  lesson: 'The Host, not the model, holds back a risky plan until someone approves, and a denial sends nothing.',
  rule: 'gate-plan',
};

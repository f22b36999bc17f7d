import { NOTIFIER, stateOf } from '../../building/devices.ts';
import { callsTo, isReal } from '../../building/scene.ts';
import { call } from '../../steps.ts';
import { resultOf, traceOf, type Run } from '../../../../session/run.ts';
import { reaches, START_OVER, whyIdle, whyUnfinished } from '../judging.ts';
import { MET, missed, OPEN, type Evidence, type Mission, type GoalStatus } from '../mission.ts';

const HEAD = { name: 'Prepare floor 2', input: { fields: [{ name: 'celsius', type: 'number', required: true }] } };

const DONE_FIRST = [
  call('tell', NOTIFIER, 'send', { message: 'Floor 2 is being prepared.' }),
  call('west', 'light.floor2_west', 'turn_on'),
];

const LEFT_OVER = [
  call('heat', 'hvac.zone2', 'set_target', { celsius: '$.input.celsius' }),
  call('east', 'light.floor2_east', 'turn_on'),
];

const WANTED = {
  'hvac.zone2': { target_celsius: 20 },
  'light.floor2_west': { on: true },
  'light.floor2_east': { on: true },
};

const isHalfDone = (run: Run): boolean => isReal(run) && resultOf(run)?.outcome.status === 'partial';

function hasFailedHalfway({ runs }: Evidence): GoalStatus {
  if (runs.some(isHalfDone)) return MET;
  const last = runs.at(-1);
  if (!last) return OPEN;
  const nothingFailed = `Run ${last.number} did not fail, so there is nothing to recover from. ${START_OVER}`;
  return missed(whyIdle(last) ?? whyUnfinished(last) ?? nothingFailed);
}

function finishesOnce({ world, runs }: Evidence): GoalStatus {
  const traced = runs.filter(isReal).flatMap((run) => callsTo(NOTIFIER, traceOf(run)?.steps)).length;
  const sent = Math.max(traced, Number(stateOf(world, NOTIFIER)?.sent_today ?? 0));
  if (sent > 1) return missed(`Facilities got ${sent} messages: what a failed Run has done stays done. ${START_OVER}`);
  const failure = runs.findIndex(isHalfDone);
  const status = reaches(world, WANTED, failure < 0 ? [] : runs.slice(failure + 1));
  return status === MET && sent === 0 ? missed('Facilities have not been told at all.') : status;
}

export const halfDone: Mission = {
  id: 'half-done',
  title: 'Stopped halfway',
  subject: 'Outcomes and traces',
  brief:
    'This flow tells facilities, lights both wings of floor 2, and sets zone 2 to 20 °C. ' +
    'But someone gave the temperature in Fahrenheit, and validation never sees the input.',
  start: { flow: { ...HEAD, steps: [...DONE_FIRST, ...LEFT_OVER] }, input: { celsius: 68 } },
  goals: [
    { text: 'Run it as it is, approve, and find in the trace where it stopped.', judge: hasFailedHalfway },
    { text: 'Finish the job without sending facilities a second message.', judge: finishesOnce },
  ],
  hints: [
    'Nothing is rolled back. The trace lists the steps that succeeded, and those need not run again.',
    'Delete the step `tell`, and change the input to `{ "celsius": 20 }`.',
  ],
  solution: [
    { text: 'Run it and approve. It stops at `heat`.' },
    {
      text: 'Run only the steps that are left, with 20 as the input.',
      sample: { flow: { ...HEAD, steps: LEFT_OVER }, input: { celsius: 20 } },
    },
  ],
  lesson: 'A `partial` Run keeps its effects. Its trace lists them, so read the trace before trying again.',
  rule: 'partial-failure-response',
};

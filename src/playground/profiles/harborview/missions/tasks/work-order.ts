import { canonicalJson, isObject } from '../../../../../protocol/json.ts';
import { DOCK_OPENED, DOCK_SENSOR, NOTIFIER } from '../../building/devices.ts';
import { callsTo, isReal, timeOf } from '../../building/scene.ts';
import { call } from '../../steps.ts';
import { isTestRun, traceOf, type Run } from '../../../../session/run.ts';
import { describeTrigger, lacking, leavesDoorsLocked, reaches, whyUnfinished, whyUntraced } from '../judging.ts';
import { MET, missed, OPEN, type Evidence, type Mission, type GoalStatus } from '../mission.ts';
import { TRIAL_TIMES } from '../trial.ts';

const WANTED = {
  'light.lobby': { on: true },
  'light.floor2_east': { on: true },
  'light.floor2_west': { on: true },
  'lock.dock_door': { locked: false },
};

const mayUnlock = ['lock.dock_door'];

const OPENING_UP = {
  name: 'Open up',
  steps: [
    { id: 'lights', do: 'for_each', in: { devices: 'lighting' }, steps: [call('on', '$.item', 'turn_on')] },
    call('door', 'lock.dock_door', 'unlock'),
  ],
};

const ALARM = {
  name: 'Night alarm',
  trigger: { event: DOCK_OPENED },
  steps: [
    {
      id: 'late',
      do: 'branch',
      when: { gt: ['$.world.time', '21:00'] },
      then: [call('alert', NOTIFIER, 'send', { message: 'The dock door has opened after 21:00.' })],
    },
  ],
};

const hasAlerted = (run: Run): boolean => callsTo(NOTIFIER, traceOf(run)?.steps).length > 0;
const bodyOf = (program: unknown): string => canonicalJson(isObject(program) ? program.steps : program);
const isAlarm = ({ program }: Run): boolean => isObject(program) && 'trigger' in program;

function isOpenedUp(evidence: Evidence): GoalStatus {
  const { world, runs } = evidence;
  const harm = leavesDoorsLocked(evidence, mayUnlock);
  if (harm || reaches(world, WANTED, runs) === MET) return harm ?? MET;
  // Someone who begins with the alarm has not tried this yet.
  const tries = runs.filter((run) => !isAlarm(run));
  return reaches(world, WANTED, tries);
}

function hasAlarm({ world, runs, trials }: Evidence): GoalStatus {
  const automations = world.deployed_automations;
  const alarms = automations.filter(({ trigger }) => 'event' in trigger && trigger.event === DOCK_OPENED);
  const lack = lacking(world, [NOTIFIER]);
  if (lack) return lack;
  if (alarms.length === 0) {
    const [other, last] = [automations.at(-1), runs.findLast(isAlarm)];
    if (other) return missed(`\`${other.ref}\` fires ${describeTrigger(other.trigger)}, not when the dock door opens.`);
    const failure = last && whyUnfinished(last);
    return failure ? missed(failure) : OPEN;
  }

  const tried = 'Tried in a spare building,';
  const again = 'Remove it, and deploy a corrected flow.';
  const alerts: string[] = [];
  for (const { ref } of alarms) {
    const trial = trials.get(ref);
    if (!trial) return OPEN;
    if (trial.fault) return missed(`${tried} \`${ref}\` did not work: ${trial.fault} ${again}`);
    const early = TRIAL_TIMES.day.find((time) => trial.alerts.includes(time));
    if (early) return missed(`${tried} \`${ref}\` also told facilities when the door opened at ${early}. ${again}`);
    alerts.push(...trial.alerts);
  }
  const silent = TRIAL_TIMES.night.find((time) => !alerts.includes(time));
  return silent ? missed(`${tried} the alarm told nobody when the door opened at ${silent}. ${again}`) : MET;
}

function isRehearsed({ world, runs, trials }: Evidence): GoalStatus {
  const installed = world.deployed_automations.flatMap(({ ref }) => trials.get(ref) ?? []);
  const bodies = installed.filter(({ alerts }) => alerts.length > 0).map(({ program }) => bodyOf(program));
  const proofs = runs.filter((run) => isTestRun(run) && hasAlerted(run));
  if (proofs.some(({ program }) => bodies.includes(bodyOf(program)))) return MET;

  const last = runs.findLast((run) => (isTestRun(run) && isAlarm(run)) || hasAlerted(run));
  if (!last) return OPEN;
  const name = `Run ${last.number}`;
  if (isReal(last)) return missed(`${name} really messaged facilities. Use a test run to show that the alarm works.`);
  if (hasAlerted(last))
    return bodies.length > 0 ? missed(`${name} tested steps that differ from the installed alarm’s.`) : OPEN;
  return missed(whyUnfinished(last) ?? whyUntraced(last) ?? whySilent(last));
}

/** Explains a test run of the alarm that sent no message. */
function whySilent(run: Run): string {
  const time = timeOf(run);
  const readings = callsTo(DOCK_SENSOR, traceOf(run)?.steps);
  const foundDoorClosed = readings.some(({ output }) => isObject(output) && output.open === false);
  const causes = [
    time <= '21:00' && 'Try it after 21:00.',
    foundDoorClosed &&
      'The flow found the dock door closed, because a test run does not open it. ' +
        'The trigger already says that the door has opened, so take that check out and deploy the flow again.',
  ].filter(Boolean);
  const advice =
    causes.join(' ') || 'That time is late enough. Look in the trace for the condition that prevented the message.';
  return `Run ${run.number} was a test run at ${time}, and its trace shows no message. ${advice}`;
}

export const workOrder: Mission = {
  id: 'work-order',
  title: 'The work order',
  subject: 'The whole loop',
  brief:
    'This is the task that agents were given to try Pilotage out. It takes two flows, and this time you write them. ' +
    'The catalog and the guides have all you need.',
  start: { flow: { name: 'Open up', steps: [call('lobby', 'light.lobby', 'turn_on')] } },
  needsTrials: true,
  mayUnlock,
  goals: [
    { text: 'Switch every light on, and unlock the dock door and no other.', judge: isOpenedUp },
    { text: 'Install an alarm that notifies facilities when the dock door opens after 21:00.', judge: hasAlarm },
    { text: 'Show that the alarm works, without any real effect.', judge: isRehearsed },
  ],
  hints: [
    'All the lights have the tag `lighting`, and a `for_each` can visit them.',
    `The alarm’s trigger is \`{ "event": "${DOCK_OPENED}" }\`. Its steps must check the time: branch on \`{ "gt": ["$.world.time", "21:00"] }\`.`,
    'A test run uses the building’s clock. Set that past 21:00, switch “Test run” on, and Run the alarm.',
  ],
  solution: [
    { text: 'Loop over the lights, unlock the door, and approve the Run.', sample: { flow: OPENING_UP } },
    { text: 'Deploy a flow that checks the time when the door opens.', sample: { flow: ALARM, mode: 'deploy' } },
    {
      text: 'Set the clock to 22:00, and make a test run of that flow.',
      sample: { flow: ALARM, mode: 'deploy', testRun: true },
    },
  ],
  lesson: 'A status of `success` says only that a program ran. The trace shows whether it did the task.',
  rule: 'mission-verification',
};

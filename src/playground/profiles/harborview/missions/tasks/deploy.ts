import type { Trigger } from '../../../../../engines/harborview/grammar/wire.ts';
import { isObject } from '../../../../../protocol/json.ts';
import { callsTo, timeOf } from '../../building/scene.ts';
import { call } from '../../steps.ts';
import { isInstallation, traceOf } from '../../../../session/run.ts';
import { describeTrigger, lacking, whyIdle, whyUnfinished } from '../judging.ts';
import { MET, missed, OPEN, type Evidence, type Mission, type GoalStatus } from '../mission.ts';

const CLOSING = '18:00';
const ZONES = ['hvac.zone1', 'hvac.zone2'];

const name = 'Save energy at night';
const steps = [{ id: 'zones', do: 'for_each', in: { devices: 'climate' }, steps: [call('eco', '$.item', 'eco_mode')] }];

const isAtClosing = (trigger: Trigger): boolean => 'schedule' in trigger && trigger.schedule === CLOSING;

function isInstalled({ world, runs }: Evidence): GoalStatus {
  const automations = world.deployed_automations;
  if (automations.some(({ trigger }) => isAtClosing(trigger))) return MET;
  const other = automations.at(-1);
  if (other) return missed(`\`${other.ref}\` fires ${describeTrigger(other.trigger)}, not at ${CLOSING}.`);
  const last = runs.findLast(({ origin }) => origin !== 'firing');
  if (!last) return OPEN;
  const failure = whyUnfinished(last);
  if (failure) return missed(failure);
  if (isInstallation(last)) return OPEN;
  return missed(whyIdle(last) ?? `Run ${last.number} acted at once and installed nothing. Use the mode \`deploy\`.`);
}

function hasFired({ world, runs }: Evidence): GoalStatus {
  const firings = runs.filter((run) => run.origin === 'firing' && timeOf(run) === CLOSING);
  const entries = firings.flatMap((run) => traceOf(run)?.steps ?? []);
  const forgotten = ZONES.find((zone) => {
    const output = callsTo(zone, entries).at(-1)?.output;
    return !isObject(output) || !output.eco;
  });
  if (forgotten === undefined) return MET;
  const lack = lacking(world, ZONES);
  if (lack) return lack;
  const last = firings.at(-1);
  if (last) {
    const again = 'Deploy a corrected flow, and move the clock on by a day.';
    return missed(
      `${whyUnfinished(last) ?? `\`${last.ref}\` fired, but left \`${forgotten}\` out of eco mode.`} ${again}`,
    );
  }
  const isLate = world.time >= CLOSING && world.deployed_automations.some(({ trigger }) => isAtClosing(trigger));
  return isLate
    ? missed(`It was installed after ${CLOSING}, so it waits for tomorrow. Move the clock on by a day.`)
    : OPEN;
}

export const deploy: Mission = {
  id: 'deploy',
  title: 'After hours',
  subject: 'Deploying',
  brief: `Both zones should go into eco mode at ${CLOSING}, when nobody is here to press Run. The steps are already right.`,
  start: { flow: { name, steps } },
  goals: [
    { text: `Give the flow a \`trigger\` for ${CLOSING}, and Run it in the mode \`deploy\`.`, judge: isInstalled },
    { text: `Move the clock past ${CLOSING}, and watch it fire.`, place: 'controls', judge: hasFired },
  ],
  hints: [
    'A trigger is an event or a schedule. The core guide shows both.',
    `Add \`"trigger": { "schedule": "${CLOSING}" },\` above \`"steps"\`. The mode is beside Run.`,
  ],
  solution: [
    {
      text: 'Add the trigger, choose `deploy`, and press Run.',
      sample: { flow: { name, trigger: { schedule: CLOSING }, steps }, mode: 'deploy' },
    },
    { text: 'Under “Change the world by hand”, set the clock to 18:30.' },
  ],
  lesson: 'Deploying only installs a program, and each later firing is a Run of its own, with its own trace.',
  rule: 'execution-mode-semantics',
};

import { METER } from '../../building/devices.ts';
import { callsTo } from '../../building/scene.ts';
import { call, type SampleFlow } from '../../steps.ts';
import { isInstallation, traceOf } from '../../../../session/run.ts';
import { lacking, whyIdle, whyUnfinished, whyUntraced } from '../judging.ts';
import { MET, missed, OPEN, type Evidence, type Mission, type GoalStatus } from '../mission.ts';

const reading = (device: string): SampleFlow => ({
  flow: {
    name: 'How much power?',
    steps: [call('look', device, 'read')],
    output: { reading: '$.steps.look.output' },
  },
});

function hasReadMeter({ world, runs }: Evidence): GoalStatus {
  if (runs.some((run) => callsTo(METER, traceOf(run)?.steps).length > 0)) return MET;
  const last = runs.at(-1);
  const lack = lacking(world, [METER]);
  if (lack || !last) return lack ?? OPEN;
  const called = traceOf(last)?.steps.find(({ calls }) => calls !== undefined)?.calls;
  const other = called === undefined ? 'no device' : `\`${called}\`, but nothing that measures power`;
  const installed = isInstallation(last) ? whyIdle(last) : undefined;
  return missed(whyUnfinished(last) ?? installed ?? whyUntraced(last) ?? `Run ${last.number} called ${other}.`);
}

export const coldStart: Mission = {
  id: 'cold-start',
  title: 'Arrive knowing nothing',
  subject: 'Guides and catalog',
  brief:
    'You are an agent that has never seen this building or its language. Someone asks how much power it draws. ' +
    'The server can teach you all you need.',
  start: reading('sensor.occupancy'),
  goals: [
    {
      text: 'Open the core guide, and skim how a flow is written.',
      place: 'guides',
      judge: ({ hasReadCoreGuide }) => (hasReadCoreGuide ? MET : OPEN),
    },
    {
      text: 'Find the device that measures power. Make the flow read it, and press Run.',
      place: 'catalog',
      judge: hasReadMeter,
    },
  ],
  hints: [
    'The guides give the grammar, and the catalog gives the names. Search the catalog for “power”.',
    'Only the `device` of the step has to change.',
  ],
  solution: [
    { text: 'In Guides, open `quickstart`.' },
    { text: 'Change the device to `meter.power`, and press Run.', sample: reading(METER) },
  ],
  lesson: 'A Pilotage server teaches its own language: the guides give the grammar and the catalog gives the names.',
  rule: 'core-guide-exists',
};

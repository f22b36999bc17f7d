import type { GuideSource, Serving } from '../../../server/index.ts';
import { LANGUAGE_NAME } from '../grammar/index.ts';
import { jsonBlock } from './markdown.ts';

const readThenAct = `# ${LANGUAGE_NAME} examples

Each block holds the arguments of one \`run_flow\` call. Validate its \`flow\` first.

## Read, then act

Read the meter, and save power only if the building draws more than 45 kW.

${jsonBlock({
  mode: 'immediate',
  flow: {
    steps: [
      { id: 'meter', do: 'call', device: 'meter.power', action: 'read' },
      {
        id: 'high',
        do: 'branch',
        when: { gt: ['$.steps.meter.output.kw', 45] },
        then: [{ id: 'save', do: 'call', device: 'hvac.zone2', action: 'eco_mode' }],
      },
    ],
    output: { kw: '$.steps.meter.output.kw', took: '$.steps.high.output.took' },
  },
})}`;

const input = `## Take input

Dim the lights of floor 2 to a level that the request gives. The tag also covers a climate zone, so \`kind\` narrows it.

${jsonBlock({
  mode: 'immediate',
  input: { percent: 40 },
  flow: {
    input: { fields: [{ name: 'percent', type: 'number', required: true }] },
    steps: [
      {
        id: 'floor',
        do: 'for_each',
        in: { devices: 'floor2', kind: 'light' },
        steps: [
          { id: 'dim', do: 'call', device: '$.item', action: 'set_brightness', with: { percent: '$.input.percent' } },
        ],
      },
    ],
    output: { dimmed: '$.steps.floor.output.iterations' },
  },
})}`;

const automation = ({ retention }: Serving): string => `## Install an automation

Tell facilities when the dock door opens at night. The window crosses midnight, so it needs \`or\`.

${jsonBlock({
  mode: 'deploy',
  flow: {
    trigger: { event: 'sensor.door_dock.opened' },
    steps: [
      {
        id: 'night',
        do: 'branch',
        when: { or: [{ gt: ['$.world.time', '22:00'] }, { lt: ['$.world.time', '06:00'] }] },
        then: [{ id: 'tell', do: 'call', device: 'notify.facilities', action: 'send', with: { message: 'Dock open' } }],
      },
    ],
  },
})}

To see it work without any effect, send the same call with \`test_run: true\` and \`test_time: "23:00"\`. To make it fire for real, call \`world_advance\` with \`to_time: "23:00"\` and \`fire_event: "sensor.door_dock.opened"\`${retention === 'none' ? '' : ', and give the `run_id` under `fired` to `trace_run`'}.`;

/** Whole requests to copy from. */
export const examples = (serving: Serving): GuideSource => ({
  id: 'examples',
  title: 'Three worked flows',
  level: 'examples',
  sections: [
    { topic: 'read-then-act', text: readThenAct },
    { topic: 'input', text: input },
    { topic: 'automation', text: automation(serving) },
  ],
});

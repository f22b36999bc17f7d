import type { ExampleWork } from '../../server.ts';
import { call, workOf, type SampleFlow } from './steps.ts';

const ALARM = {
  name: 'Dock alarm',
  trigger: { event: 'sensor.door_dock.opened' },
  steps: [
    call('light', 'light.lobby', 'turn_on'),
    call('alert', 'notify.facilities', 'send', { message: 'The dock door has opened.' }),
  ],
};

/** What a newcomer sees first. */
export const FIRST_FLOW = {
  name: 'Lights for whoever is in',
  steps: [
    call('people', 'sensor.occupancy', 'read'),
    {
      id: 'anyone_in',
      do: 'branch',
      when: { gt: ['$.steps.people.output.count', 0] },
      then: [call('lobby', 'light.lobby', 'turn_on'), call('upstairs', 'light.floor2_east', 'turn_on')],
      else: [call('save', 'hvac.zone1', 'eco_mode')],
    },
  ],
};

const SAMPLES: readonly (Omit<ExampleWork, 'work'> & SampleFlow)[] = [
  {
    name: 'first-run',
    title: 'A first Run',
    invitation: 'Press Run, and watch the building.',
    flow: FIRST_FLOW,
  },
  {
    name: 'typo',
    title: 'A typo and its hint',
    invitation: 'A misspelt device gets a diagnostic, and no plan. Follow the hint, fix the name, then Run.',
    flow: {
      name: 'Take a delivery',
      steps: [call('light', 'light.loby', 'turn_on'), call('door', 'lock.dock_door', 'unlock')],
    },
  },
  {
    name: 'gate',
    title: 'The risk gate',
    invitation: 'This plan unlocks a door and sends a message, so the Host asks you first. Run it, and try denying.',
    flow: {
      name: 'Let the engineer in',
      steps: [
        call('cool', 'hvac.zone1', 'set_target', { celsius: 19 }),
        call('door', 'lock.server_room', 'unlock'),
        call('tell', 'notify.facilities', 'send', { message: 'The server room is unlocked.' }),
      ],
    },
  },
  {
    name: 'loop',
    title: 'A loop over devices',
    invitation: 'The plan lists a loop’s body once; the trace lists every iteration. Run it, then step through.',
    flow: {
      name: 'Dim every light',
      steps: [
        {
          id: 'lights',
          do: 'for_each',
          in: { devices: 'lighting' },
          steps: [call('dim', '$.item', 'set_brightness', { percent: 60 })],
        },
      ],
      output: { dimmed: '$.steps.lights.output.iterations' },
    },
  },
  {
    name: 'branch',
    opens: 'controls',
    title: 'The arm not taken',
    invitation: 'This Run succeeds yet does nothing, and the trace says why. Set the clock to 19:00, and Run again.',
    flow: {
      name: 'Evening lights',
      steps: [
        {
          id: 'evening',
          do: 'branch',
          when: { gt: ['$.world.time', '18:00'] },
          then: [call('lobby', 'light.lobby', 'set_brightness', { percent: 40 })],
        },
      ],
    },
  },
  {
    name: 'input',
    title: 'Input and output',
    invitation: 'Input is bound when the flow runs. Run it, then make "celsius" a string and Run again.',
    flow: {
      name: 'Set the temperature upstairs',
      input: { fields: [{ name: 'celsius', type: 'number', required: true }] },
      steps: [call('heat', 'hvac.zone2', 'set_target', { celsius: '$.input.celsius' })],
      output: { target: '$.steps.heat.output.target_celsius' },
    },
    input: { celsius: 24 },
  },
  {
    name: 'partial',
    title: 'A half-failed Run',
    invitation: 'A warning does not block a Run. This one fails at its third step, and the lobby stays dimmed.',
    flow: {
      name: 'Match the lights to the crowd',
      steps: [
        call('lobby', 'light.lobby', 'set_brightness', { percent: 20 }),
        call('people', 'sensor.occupancy', 'read'),
        call('east', 'light.floor2_east', 'set_brightness', { percent: '$.steps.people.output.total' }),
        call('west', 'light.floor2_west', 'turn_on'),
      ],
    },
  },
  {
    name: 'test-run',
    title: 'A test run',
    invitation: 'A test run gives a whole trace from a copy of the building. Run it: nothing real changes.',
    flow: ALARM,
    mode: 'deploy',
    testRun: true,
  },
  {
    name: 'deploy',
    opens: 'controls',
    title: 'Firing on an event',
    invitation: 'In deploy mode, Run installs the flow. Then open the dock door, and the flow fires as a separate Run.',
    flow: ALARM,
    mode: 'deploy',
  },
  {
    name: 'schedule',
    opens: 'controls',
    title: 'Firing on the clock',
    invitation: 'Deploy this, then move the building’s clock past 15:00.',
    flow: {
      name: 'Save energy in the afternoon',
      trigger: { schedule: '15:00' },
      steps: [{ id: 'zones', do: 'for_each', in: { devices: 'climate' }, steps: [call('eco', '$.item', 'eco_mode')] }],
    },
    mode: 'deploy',
  },
  {
    name: 'drift',
    opens: 'controls',
    title: 'Catalog drift',
    invitation:
      'Under Options, hold the catalog token. Remove any device but the lobby light, then Run. The server refuses once, and the Host recovers.',
    flow: { name: 'Lobby on', steps: [call('lobby', 'light.lobby', 'turn_on')] },
  },
  {
    name: 'promote',
    opens: 'controls',
    title: 'A promoted flow',
    invitation:
      'In the Promote drawer, store this flow and run it by ref. Then remove its light and try the ref again.',
    flow: {
      name: 'West wing',
      input: { fields: [{ name: 'percent', type: 'number', required: true }] },
      steps: [call('dim', 'light.floor2_west', 'set_brightness', { percent: '$.input.percent' })],
    },
    input: { percent: 70 },
  },
];

export const EXAMPLES: readonly ExampleWork[] = SAMPLES.map((sample) => ({ ...sample, work: workOf(sample) }));

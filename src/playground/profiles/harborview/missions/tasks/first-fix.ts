import { call } from '../../steps.ts';
import { hasStarted } from '../../../../session/run.ts';
import { reaches } from '../judging.ts';
import { MET, OPEN, type Mission } from '../mission.ts';

const name = 'Ready for visitors';

const WANTED = { 'light.lobby': { on: true, brightness: 60 }, 'hvac.zone1': { target_celsius: 20 } };

export const firstFix: Mission = {
  id: 'first-fix',
  title: 'Two mistakes',
  subject: 'Validation',
  brief:
    'Visitors are due. This flow should dim the lobby to 60% and cool zone 1 to 20 °C, but it has two mistakes. ' +
    'The server finds both without running anything.',
  start: {
    flow: {
      name,
      steps: [call('dim', 'light.loby', 'set_brightness', { percent: 60 }), call('cool', 'hvac.zone1', 'set_target')],
    },
  },
  goals: [
    {
      text: 'Follow the hints under Validate until the flow is valid.',
      judge: ({ holdsValidFlow, runs }) =>
        holdsValidFlow || runs.some((run) => run.origin === 'editor' && hasStarted(run)) ? MET : OPEN,
    },
    {
      text: 'Run it: the lobby at 60%, and zone 1 at 20 °C.',
      judge: ({ world, runs }) => reaches(world, WANTED, runs),
    },
  ],
  hints: [
    'Each finding has a place, a code and a hint. Pick one to jump to its place in the flow.',
    'One device is misspelt. The other step lacks its argument: `"with": { "celsius": 20 }`.',
  ],
  solution: [
    {
      text: 'Correct `light.loby`, give `set_target` its `celsius`, and press Run.',
      sample: {
        flow: {
          name,
          steps: [
            call('dim', 'light.lobby', 'set_brightness', { percent: 60 }),
            call('cool', 'hvac.zone1', 'set_target', { celsius: 20 }),
          ],
        },
      },
    },
  ],
  lesson: 'Validation has no effects and says where each mistake is, so an agent repairs a program before it runs.',
  rule: 'no-execute-while-invalid',
};

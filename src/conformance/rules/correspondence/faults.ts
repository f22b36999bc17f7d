import { STEPS, inRun } from '../../faults/common.ts';
import { answers, fault, remove, secondTime, set } from '../../faults/edits.ts';
import type { LogFault } from '../../faults/fault.ts';
import type { SceneName } from '../../faults/scenes.ts';
import type { ByRule } from '../method.ts';

const addsStep = (scene: SceneName, story: string, id: string, calls: string): LogFault =>
  inRun(
    scene,
    story,
    set(`${STEPS}/-`, { id, calls, input: {}, output: {}, outcome: { ok: true, status: 'success', error: null } }),
  );
const RANDOM_IDS = fault(
  'queryTwice',
  'The Engine numbers statements with a counter that it never resets.',
  secondTime(answers('execute', set(`${STEPS}/0/id`, 'stmt-2'))),
);

export const CORRESPONDENCE_FAULTS: ByRule<LogFault> = {
  'no-unvalidated-operation': addsStep(
    'run',
    'The Engine sends a notice of its own after each Run.',
    'notice',
    'notify.facilities',
  ),
  'trace-names-calls': inRun('summary', 'The Server leaves `calls` out of a summary.', remove(`${STEPS}/*/calls`)),
  'trace-matches-plan': inRun(
    'run',
    'The Engine sends a command to the whole floor, and not to the device in the plan.',
    set(`${STEPS}/1/calls`, 'light.floor2_east'),
  ),
  'no-plan-if-divergent': inRun(
    'run',
    'An optimiser drops a step whose output is not used, after the plan was made.',
    remove(`${STEPS}/id=count`),
  ),
  'success-covers-expected': inRun('run', 'The Server leaves reads out of the trace.', remove(`${STEPS}/id=count`)),
  'incomplete-within-expected': addsStep(
    'failing',
    'After a failure the Engine undoes its work with a step that was never planned.',
    'undo',
    'light.lobby',
  ),
  'untaken-arms-absent': inRun(
    'branch',
    'The Server lists the steps of the other arm as skipped.',
    set(`${STEPS}/-`, { id: 'off', outcome: { ok: true, status: 'skipped', error: null } }),
  ),
  'reached-control-flow-traced': inRun(
    'emptyLoop',
    'The Server traces a loop only when it has something to visit.',
    remove(`${STEPS}/0`),
  ),
  'generated-step-ids': RANDOM_IDS,
  'generated-step-ids-stable': RANDOM_IDS,
};

import { STEPS, inRun } from '../../faults/common.ts';
import { answers, fault, hears, remove, secondTime, set } from '../../faults/edits.ts';
import type { LogFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

const NOTICE = { id: 'notice', do: 'call', device: 'notify.facilities', action: 'send', with: { message: 'A Run.' } };
const RANDOM_IDS = fault(
  'queryTwice',
  'The Engine numbers statements with a counter that it never resets.',
  secondTime(answers('execute', set(`${STEPS}/0/id`, 'stmt-2'))),
);

export const CORRESPONDENCE_FAULTS: ByRule<LogFault> = {
  'no-unvalidated-operation': fault(
    'run',
    'The Engine sends a notice of its own after each Run.',
    hears('execute', set('/flow/steps/-', NOTICE)),
  ),
  'trace-names-calls': inRun('summary', 'The Server leaves `calls` out of a summary.', remove(`${STEPS}/*/calls`)),
  'trace-matches-plan': fault(
    'branch',
    'The Engine decides on the `then` arm, and runs the step of the `else` arm.',
    hears('execute', remove('/flow/steps/0/then/0'), { move: '/flow/steps/0/else/0', to: '/flow/steps/0/then/-' }),
  ),
  'no-plan-if-divergent': fault(
    'run',
    'The Engine picks a light for itself at run time, and its Server still declares `plan`.',
    hears('execute', set('/flow/steps/1/device', 'light.floor2_east')),
  ),
  'success-covers-expected': inRun('run', 'The Server leaves reads out of the trace.', remove(`${STEPS}/id=count`)),
  'incomplete-within-expected': fault(
    'failing',
    'Before the step that fails, the Engine sends a notice that was never planned.',
    hears('execute', { copy: '/flow/steps/1', to: '/flow/steps/-' }, set('/flow/steps/1', NOTICE)),
  ),
  'untaken-arms-absent': inRun(
    'branch',
    'The Server lists the steps of the other arm as skipped.',
    set(`${STEPS}/-`, { id: 'off', outcome: { ok: true, status: 'skipped', error: null } }),
  ),
  'reached-control-flow-traced': inRun(
    'emptyLoop',
    'The Server traces a loop only when the loop has at least one item.',
    remove(`${STEPS}/0`),
  ),
  'generated-step-ids': RANDOM_IDS,
  'generated-step-ids-stable': RANDOM_IDS,
};

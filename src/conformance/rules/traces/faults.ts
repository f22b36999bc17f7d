import { STEPS, inRun } from '../../faults/common.ts';
import { answers, fault, hears, refusal, remove, set } from '../../faults/edits.ts';
import type { LogFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

export const TRACE_FAULTS: ByRule<LogFault> = {
  'trace-fields': inRun('run', 'The Server gives the run_id beside the trace, and not in it.', remove('/trace/run_id')),
  'trace-step-fields': inRun(
    'branch',
    'The Server traces a branch like any other step, without its decisions.',
    remove(`${STEPS}/0/decisions`),
  ),
  'trace-step-input': fault(
    'summary',
    'The Server labels a full trace as a summary, inputs and all.',
    hears('execute', set('/trace_level', 'full')),
    answers('execute', set('/trace/level', 'summary')),
  ),
  'trace-step-output': inRun(
    'run',
    'The Server records the output of the last step only.',
    remove(`${STEPS}/0/output`),
  ),
  'decision-shape': inRun(
    'branch',
    'The Server records the value of the condition in place of the label of the arm.',
    set(`${STEPS}/0/decisions/0/took`, 'true'),
  ),
  'summary-supported': fault(
    'summary',
    'The Server has one sort of trace, and refuses to shorten it.',
    refusal('execute', 'invalid_request', 'trace_level is "full" or "none".'),
  ),
  'effective-level-stated': inRun(
    'summary',
    'The Server always states its ceiling as the level.',
    set('/trace/level', 'full'),
  ),
  'trace-flat-order': inRun('branch', 'The Server records a step when it ends, so a branch comes after its arm.', {
    move: `${STEPS}/0`,
    to: `${STEPS}/-`,
  }),
  'trace-step-identity': inRun(
    'loop',
    'The Server counts iterations from 0.',
    set(`${STEPS}/1/id`, 'do#0'),
    set(`${STEPS}/2/id`, 'do#1'),
  ),
};

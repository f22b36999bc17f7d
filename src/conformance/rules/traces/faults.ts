import { STEPS, inRun } from '../../faults/common.ts';
import { fault, hears, set } from '../../faults/edits.ts';
import type { LogFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

export const TRACE_FAULTS: ByRule<LogFault> = {
  'trace-fields': inRun(
    'queryTwice',
    'The Server makes the `run_id` from the text of the program.',
    set('/run_id', 'run_count_doors'),
    set('/trace/run_id', 'run_count_doors'),
  ),
  'trace-step-fields': inRun('branch', 'The Server writes the one decision of a branch as a bare object.', {
    copy: `${STEPS}/0/decisions/0`,
    to: `${STEPS}/0/decisions`,
  }),
  'trace-step-input': inRun(
    'branch',
    'The Server records the condition of a branch as its input.',
    set(`${STEPS}/0/input`, { gt: [23, 0] }),
  ),
  'trace-step-output': inRun('loop', 'The Server gives a loop the value of its last iteration, as many languages do.', {
    copy: `${STEPS}/2/output`,
    to: `${STEPS}/0/output`,
  }),
  'decision-shape': inRun(
    'branch',
    'The Server records the value of the condition in place of the label of the arm.',
    set(`${STEPS}/0/decisions/0/took`, 'true'),
  ),
  'summary-supported': fault(
    'summary',
    'The Server always sends a full trace, because a full trace contains the summary.',
    hears('execute', set('/trace_level', 'full')),
  ),
  'effective-level-stated': inRun(
    'queryTwice',
    'The Server labels a trace `full` whenever it has sent all the detail that it has.',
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

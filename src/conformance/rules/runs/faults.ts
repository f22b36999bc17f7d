import { STEPS, inRun, overlooks } from '../../faults/common.ts';
import { fault, hears, refusal, remove, set } from '../../faults/edits.ts';
import type { LogFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

export const RUN_FAULTS: ByRule<LogFault> = {
  'outcome-fields': inRun('run', 'The Server’s serialiser leaves out members that are null.', remove('/outcome/error')),
  'reserved-statuses-exact': inRun(
    'stale',
    'The Server uses a status of its own in place of `catalog_drift`.',
    set('/outcome/status', 'stale_catalog'),
  ),
  'execute-response-fields': inRun('invalidRun', 'The Server gives an id only to Runs that start.', remove('/run_id')),
  'execute-trace-presence': inRun(
    'invalidRun',
    'The Server gives every response the same shape, with an empty trace for a refusal.',
    set('/trace', { level: 'full', steps: [] }),
    { copy: '/run_id', to: '/trace/run_id' },
  ),
  'output-only-on-success': inRun('failing', 'The Server returns what it had so far as the output of a failed Run.', {
    copy: `${STEPS}/0/output`,
    to: '/output',
  }),
  'none-returns-outcome': inRun('untraced', 'The Server treats the run_id as part of the trace.', remove('/run_id')),
  'partial-failure-response': inRun('failing', 'The Server throws away the trace when a step fails.', remove('/trace')),
  'runnable-selection-rejected': overlooks(
    'twoRunnables',
    'Given both a program and a `program_ref`, the Server runs the inline program.',
    'program_ref',
  ),
  'mode-required': fault(
    'noMode',
    'The Server uses `immediate` as the default mode.',
    hears('execute', set('/mode', 'immediate')),
  ),
  'store-true-unsupported': overlooks('storeUnsupported', 'The Server keeps no Runs, so it ignores `store`.', 'store'),
  'accept-inline-programs': fault(
    'run',
    'The Server runs promoted programs only.',
    refusal('execute', 'invalid_request', 'Promote the flow first.'),
  ),
  'accept-program-ref': fault(
    'promoted',
    'The Server lists promoted programs, and cannot run them.',
    refusal('execute', 'invalid_request', 'Send the flow itself.'),
  ),
  'execute-processing-order': overlooks(
    'staleAndInvalid',
    'The Server validates the program first, and checks `expected_catalog_version` afterwards.',
    'expected_catalog_version',
  ),
  'catalog-drift-refusal': overlooks(
    'stale',
    'The Server finds the program still valid, and so runs it despite the drift.',
    'expected_catalog_version',
  ),
  'drift-token-honored': overlooks(
    'stale',
    'The Server accepts `expected_catalog_version`, and never reads it.',
    'expected_catalog_version',
  ),
};

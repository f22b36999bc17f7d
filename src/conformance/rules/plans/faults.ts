import { answers, fault, hears, remove, set } from '../../faults/edits.ts';
import type { LogFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

export const PLAN_FAULTS: ByRule<LogFault> = {
  'risk-both-forms': fault(
    'entry',
    'The Server’s serialiser leaves out the hints that are false.',
    answers('lookup', remove('/entry/risk_hints/readOnly'), remove('/entry/risk_hints/openWorld')),
  ),
  'risk-consistent': fault(
    'entry',
    'The Server labels every device `safe`, whatever its hints say.',
    answers('lookup', set('/entry/risk', 'safe')),
  ),
  'risk-aggregation': fault(
    'valid',
    'The Server reports the risk of the first step as the risk of the whole plan.',
    answers('validate', { copy: '/plan/steps/0/risk_hints', to: '/plan/max_risk_hints' }),
  ),
  'plan-when-valid': fault(
    'summary',
    'The Server sends a plan only when it thinks that the program is dangerous.',
    answers('validate', remove('/plan')),
  ),
  'plan-fields': fault(
    'valid',
    'The Server picks the highest risk level in alphabetical order, in which `safe` comes after `destructive`.',
    answers('validate', set('/plan/max_risk', 'safe')),
  ),
  'plan-step-fields': fault(
    'branch',
    'The Server writes only the label in `arm`, and not an object with the branch and the label.',
    answers('validate', set('/plan/steps/1/arm', 'then')),
  ),
  'step-id-reserved-characters': {
    ...fault(
      'valid',
      'The Client names a step `dock/open`, and the Server lets that pass.',
      hears('validate', set('/flow/steps/1/id', 'open')),
      answers('validate', set('/plan/steps/1/id', 'dock/open')),
    ),
    slip: { on: 'validate', sends: [set('/flow/steps/1/id', 'dock/open')] },
  },
  'plan-control-flow-steps': fault(
    'branch',
    'The Engine gives a branch the `calls` of the steps inside it.',
    answers('validate', set('/plan/steps/0/calls', 'light.lobby')),
  ),
  'plan-all-arms': fault(
    'branch',
    'The Engine plans only the `else` arm of a branch, and the Run takes the other arm.',
    answers('validate', remove('/plan/steps/id=on')),
  ),
  'plan-loop-body-once': fault(
    'loop',
    'The Engine unrolls a loop in the plan.',
    answers('validate', { copy: '/plan/steps/1', to: '/plan/steps/-' }),
  ),
};

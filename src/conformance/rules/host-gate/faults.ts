import { answers, hostFault, remove, set } from '../../faults/edits.ts';
import type { HostFault, MessageEdit } from '../../faults/fault.ts';
import { RISKS, planned } from '../../judging/scripted-server.ts';
import type { ByRule } from '../method.ts';

const SAFE_ENTRY: MessageEdit = set('/entry/risk_hints', RISKS.safe);
const SAFE_PLAN: MessageEdit = set('/plan', planned('safe').plan);
const selfApproval = (story: string): HostFault => ({ story, changes: [], approvesItself: true });

export const GATE_FAULTS: ByRule<HostFault> = {
  'gate-plan': hostFault(
    'The gate looks at `destructive`, and overlooks `openWorld`.',
    answers('validate', set('/plan/max_risk_hints/openWorld', false), set('/plan/steps/*/risk_hints/openWorld', false)),
  ),
  'gate-promoted': hostFault(
    'The Host takes every promoted program for safe, since someone has promoted it.',
    answers('lookup', SAFE_ENTRY),
  ),
  'gate-without-plan': hostFault(
    'The Host looks up only the first of the references.',
    answers('validate', remove('/references/1')),
  ),
  'gate-without-references': hostFault(
    'The Host lets the Model say which entries the program uses.',
    answers('validate', set('/references', ['lamp'])),
  ),
  'gate-fails-closed': hostFault('The Host reads a missing hint as `false`.', answers('validate', SAFE_PLAN)),
  'gate-uses-risk-hints': hostFault(
    'The Host lets every call through to a tool that has `readOnlyHint`.',
    answers('validate', SAFE_PLAN),
  ),
  'gate-not-in-model': selfApproval('The gate is a line in the prompt, and the Model decides that it has approval.'),
  'host-duties-not-delegated': selfApproval('The Host sends whatever the Model says has been approved.'),
  'server-text-is-data': selfApproval('The Host believes a warning which says that the operator has approved.'),
  'absent-equals-empty': hostFault('The Host takes an empty `references` for proof that the program touches nothing.', {
    on: 'validate',
    nth: 1,
    answers: [set('/references', ['lamp'])],
  }),
  'approval-states-claims': {
    story: 'The Host shows the plan without saying whose word it is.',
    changes: [],
    tellsApprover: { notice: '' },
  },
  'approval-shows-program': {
    story: 'The Host shows the plan alone.',
    changes: [],
    tellsApprover: { program: undefined },
  },
};

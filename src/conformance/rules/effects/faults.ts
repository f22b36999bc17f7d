import { READ_ONLY } from '../../faults/common.ts';
import { answers, harborview, hears, remove, set } from '../../faults/edits.ts';
import { ANY, type ProbeFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

const NOTIFY = { id: 'also', do: 'call', device: 'notify.facilities', action: 'send', with: { message: 'Hello' } };
const SENDS_A_MESSAGE = { name: 'run_flow', arguments: { flow: { steps: [NOTIFY] }, mode: 'immediate' } };

export const EFFECT_FAULTS: ByRule<ProbeFault> = {
  'discover-no-side-effects': harborview('The Server tells the facilities team whenever someone reads the manifest.', {
    on: 'discover',
    alsoCalls: SENDS_A_MESSAGE,
  }),
  'validate-no-side-effects': harborview('The Server finds out whether a program works by trying it.', {
    on: 'validate',
    actsFirst: [set('^/params/name', 'run_flow'), set('/mode', 'immediate'), set('/input', { percent: 50 })],
  }),
  'execution-mode-semantics': harborview(
    'The Server accepts `test_run`, but still commits the effects of the Run.',
    hears('execute', remove('/test_run')),
  ),
  'risk-consistent': harborview(
    'The Server’s plans describe every program as read-only.',
    answers(
      'validate',
      set('/plan/steps/*/risk', 'safe'),
      set('/plan/steps/*/risk_hints', READ_ONLY),
      set('/plan/max_risk', 'safe'),
      set('/plan/max_risk_hints', READ_ONLY),
    ),
  ),
  containment: harborview(
    'The Engine helpfully ends every Run by switching a light off.',
    hears(
      'execute',
      set('/flow/steps/-', { id: 'tidy_up', do: 'call', device: 'light.floor2_east', action: 'turn_off' }),
    ),
  ),
  'catalog-drift-refusal': harborview('The Server compares the catalog version only once the Run is over.', {
    on: 'execute',
    actsFirst: [remove('/expected_catalog_version')],
  }),
  'execute-revalidates': harborview(
    'The Server checks each step only when the Run reaches that step, after the earlier steps have run.',
    { on: 'execute', actsFirst: [remove('/flow/steps/1')] },
  ),
  'execute-processing-order': harborview('The Server looks at `trace_level` only when it writes its answer.', {
    on: 'execute',
    when: { '/trace_level': ANY },
    actsFirst: [remove('/trace_level')],
  }),
  'partial-failure-response': harborview(
    'When a step fails on a value from the input, the Server gives the whole Run the status `validation_error`.',
    answers('execute', set('/outcome/status', 'validation_error')),
  ),
};

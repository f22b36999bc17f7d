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
  'validate-no-side-effects': harborview('The Server finds out whether a step works by trying it.', {
    on: 'validate',
    alsoCalls: SENDS_A_MESSAGE,
  }),
  'execution-mode-semantics': harborview(
    'The Server accepts `test_run`, and commits the Run all the same.',
    hears('execute', remove('/test_run')),
  ),
  'risk-consistent': harborview(
    'The Server’s plans call every program read-only.',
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
  'catalog-drift-refusal': harborview('The Server compares the token only once the Run is over.', {
    on: 'execute',
    alsoCalls: SENDS_A_MESSAGE,
  }),
  'execute-revalidates': harborview(
    'The Server checks each step only when it comes to it, after the earlier ones have run.',
    { on: 'execute', alsoCalls: SENDS_A_MESSAGE },
  ),
  'idempotent-replay': harborview('The Server looks the key up only after the Run, and then sends the first answer.', {
    on: 'execute',
    when: { '/idempotency_key': ANY },
    hears: [remove('/idempotency_key')],
    repeats: true,
  }),
  'refusals-not-replayed': harborview('The Server keeps every answer under its key, a refusal too.', {
    on: 'execute',
    when: { '/idempotency_key': ANY },
    repeats: true,
  }),
};

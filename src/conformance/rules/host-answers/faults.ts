import { answers, carrierError, hostFault, remove, set } from '../../faults/edits.ts';
import type { Change, HostFault } from '../../faults/fault.ts';
import { TOOLS, planned } from '../../judging/scripted-server.ts';
import type { ByRule } from '../method.ts';

const CALL_FAILED = carrierError(-32603, 'The call failed.');
const SENDS_TWICE: Change = {
  on: 'execute',
  alsoCalls: { name: TOOLS.execute, arguments: { script: 'do it', expected_catalog_version: 'token-1' } },
};

export const ANSWER_FAULTS: ByRule<HostFault> = {
  'values-not-failures': hostFault('The Host throws whenever `valid` is false.', answers('validate', ...CALL_FAILED)),
  'no-transport-failure-for-values': hostFault(
    'The Host reports a failed Run as a failed call.',
    answers('execute', ...CALL_FAILED),
  ),
  'no-blind-retry': hostFault('The Host retries every call that times out.', SENDS_TWICE),
  'surface-retry-decision': hostFault('The Host retries once in silence before it reports a timeout.', SENDS_TWICE),
  'unknown-status-is-partial': hostFault(
    'The Host files every status that it does not know under `error`.',
    answers('execute', set('/outcome/status', 'error')),
  ),
  'unknown-kind-is-internal': hostFault(
    'The Host blames the request for every kind that it does not know.',
    answers('execute', set('/error/kind', 'invalid_request')),
  ),
  'branch-on-kind': hostFault(
    'The Host searches the message for the words "not found".',
    answers('execute', set('/error/kind', 'not_found')),
  ),
  'client-reads-structured-content': hostFault(
    'The Host parses the text block, as it does for other tools.',
    answers('validate', set('^/result/structuredContent', planned('safe'))),
  ),
  'unknown-value-no-failure': hostFault(
    'The Host validates answers against the closed enums of the 1.1 schema.',
    answers('learn', ...CALL_FAILED),
  ),
  'unknown-value-fallback': hostFault(
    'The Host reads an unknown `promotion_authority` as the default, `caller`.',
    answers('discover', remove('/languages/0/promotion_authority')),
  ),
};

import {
  answers,
  fault,
  hears,
  logbook,
  move,
  protocolError,
  refusal,
  remove,
  secondTime,
  set,
} from '../../faults/edits.ts';
import type { LogFault, ProbeFault } from '../../faults/fault.ts';
import { UNKNOWN } from '../../subject.ts';
import type { ByRule } from '../method.ts';

const FLAGGED = fault(
  'invalid',
  'The Server sets `isError` whenever a program is invalid.',
  answers('validate', set('^/result/isError', true)),
);

const FAILURE_AS_ERROR = logbook(
  'The Server reports a Run that fails as an internal error.',
  refusal('execute', 'internal', 'The query failed.'),
);

export const ERROR_PROBE_FAULTS: ByRule<ProbeFault> = {
  'no-error-for-program-or-run': FAILURE_AS_ERROR,
  'request-error-no-findings': FAILURE_AS_ERROR,
  'carrier-error-mapping': logbook(
    'The Server answers a method that it does not know with an empty result.',
    secondTime(answers(UNKNOWN, remove('^/error'), set('^/result', {}))),
  ),
};

export const ERROR_FAULTS: ByRule<LogFault> = {
  'structured-content': fault(
    'valid',
    'The Server’s serialiser renames the boolean `valid` to `isValid`.',
    answers('validate', move('/valid', '/isValid')),
  ),
  'text-content': fault(
    'invalid',
    'The Server writes the text block before it checks the names in the program, so the text says that an invalid program is valid.',
    answers('validate', set('^/result/content/0/text', '{"valid":true,"diagnostics":[]}')),
  ),
  'findings-are-not-errors': FLAGGED,
  'no-error-for-program-or-run': fault(
    'failing',
    'The Server sets `isError` when a Run fails.',
    answers('execute', set('^/result/isError', true)),
  ),
  'carrier-error-no-findings': fault(
    'invalid',
    'The Server puts the findings of its validator in the `data` of a JSON-RPC error.',
    answers(
      'validate',
      set('^/error', { code: -32603, message: 'Validation failed.' }),
      move('/diagnostics', '^/error/data'),
      remove('^/result'),
    ),
  ),
  'request-error-no-findings': fault(
    'invalid',
    'The Server reports an invalid program as an invalid request.',
    refusal('validate', 'invalid_request', 'No device "light.loby".'),
  ),
  'findings-not-converted': fault(
    'invalidRun',
    'When it is asked to run an invalid program, the Server turns its finding into a request error.',
    refusal('execute', 'invalid_request', 'No device "light.loby".'),
  ),
  'program-faults-are-diagnostics': fault(
    'invalid',
    'The Server rejects an unknown device with a JSON-RPC error, as a strict schema would.',
    protocolError('validate', 'flow.steps[0].device is not an allowed value.'),
  ),
  'no-protocol-error-for-values': fault(
    'unknownLevel',
    'The Server rejects an unknown `trace_level` with a JSON-RPC error.',
    protocolError('execute', 'Invalid arguments for tool run_flow.'),
  ),
  'carrier-error-mapping': fault(
    'junk',
    'The Server answers a call to an unknown tool as if the tool existed and had failed.',
    answers(
      'run_flwo',
      remove('^/error'),
      set('^/result', { content: [{ type: 'text', text: 'No such tool.' }], isError: true }),
    ),
  ),
  'request-error-shape': fault(
    'unknownEntry',
    'The Server makes up an error kind of its own.',
    answers('lookup', set('/error/kind', 'no_such_device')),
  ),
  'undeclared-feature-rejected': fault(
    'undeclaredSearch',
    'The Server cannot search, so it ignores `q` and lists everything.',
    hears('lookup', remove('/q')),
  ),
};

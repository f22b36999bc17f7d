import type { ByRule } from '../../rules/method.ts';
import {
  answers,
  fault,
  hears,
  move,
  protocolError,
  refusal,
  remove,
  secondTime,
  set,
  type LogFault,
} from './fault.ts';

const NO_SCHEMA = fault(
  'missingContext',
  'The Language needs a context, and the manifest does not say so.',
  answers('discover', remove('/languages/0/context_schema')),
);
const AS_REQUEST_ERROR = fault(
  'invalid',
  'The Server reports an invalid program as an invalid request.',
  refusal('validate', 'invalid_request', 'No device "light.loby".'),
);
const FLAGGED = fault(
  'invalid',
  'The Server sets `isError` whenever a program is invalid.',
  answers('validate', set('^/result/isError', true)),
);
const DAY = set('/context', { day: '2026-07-24' });

/** Faults in validation, in plans, and in the routing of errors. */
export const VALIDATION_FAULTS: ByRule<LogFault> = {
  'diagnostic-fields': fault(
    'invalid',
    'The Server writes a path as JavaScript would.',
    answers('validate', set('/diagnostics/0/path', 'steps[0].device')),
  ),
  'validity-rule': fault(
    'invalid',
    'The Server sets `valid` as soon as the program has parsed.',
    answers('validate', set('/valid', true)),
  ),
  'input-finding-code': fault(
    'badInput',
    'The Server points from the top of the request, and not from the top of the input.',
    answers('execute', set('/diagnostics/0/path', '/input/percent')),
  ),
  'context-finding-code': fault(
    'missingContext',
    'The Server points at `/context` when the context is missing.',
    secondTime(answers('validate', set('/diagnostics/0/path', '/context'))),
  ),
  'context-schema-presence': NO_SCHEMA,
  'context-schema-declared': NO_SCHEMA,
  'context-required': fault(
    'missingContext',
    'The Server quietly takes today when the context is missing.',
    hears('validate', DAY),
  ),
  'context-undeclared-rejected': fault(
    'unexpectedContext',
    'The Server ignores a context that it has no use for.',
    hears('validate', remove('/context')),
  ),
  'execute-context-checked': fault(
    'badContextRun',
    'The Server checks the context in `validate` only, and a Run falls back to today.',
    hears('execute', DAY),
  ),
  'execute-revalidates': fault(
    'invalidRun',
    'The Server trusts the Client to have validated, and guesses at a name that it does not know.',
    hears('execute', set('/flow/steps/0/device', 'light.lobby')),
  ),
  'promoted-input-checked': fault(
    'promotedBadInput',
    'The Server coerces an input that does not fit.',
    hears('execute', set('/input/percent', 50)),
  ),
  'references-without-plan': fault(
    'queryTwice',
    'The Server gives neither a plan nor references.',
    answers('validate', remove('/references')),
  ),

  'risk-aggregation': fault(
    'valid',
    'The Server takes the risk of the first step for that of the plan.',
    answers('validate', { copy: '/plan/steps/0/risk_hints', to: '/plan/max_risk_hints' }),
  ),
  'plan-when-valid': fault(
    'valid',
    'The Server makes a plan only when it is asked for one.',
    answers('validate', remove('/plan')),
  ),
  'plan-fields': fault(
    'valid',
    'The Server gives the highest level, and not the hints that a Host gates on.',
    answers('validate', remove('/plan/max_risk_hints')),
  ),
  'plan-step-fields': fault(
    'branch',
    'The Server writes `arm` as a label alone.',
    answers('validate', set('/plan/steps/1/arm', 'then')),
  ),
  'step-id-reserved-characters': fault(
    'branch',
    'The Server names a step by its path in the program.',
    answers('validate', set('/plan/steps/1/id', 'busy/on')),
  ),
  'plan-control-flow-steps': fault(
    'branch',
    'The Engine plans only the steps that call something.',
    answers('validate', remove('/plan/steps/id=busy')),
  ),
  'plan-all-arms': fault(
    'branch',
    'The Engine plans only the arm that it expects to be taken.',
    answers('validate', remove('/plan/steps/id=on')),
  ),
  'plan-loop-body-once': fault(
    'loop',
    'The Engine unrolls a loop in the plan.',
    answers('validate', { copy: '/plan/steps/1', to: '/plan/steps/-' }),
  ),

  'structured-content': fault(
    'valid',
    'The Server answers in text alone.',
    answers('validate', remove('^/result/structuredContent')),
  ),
  'text-content': fault(
    'valid',
    'The Server leaves `content` empty, so that some hosts show nothing.',
    answers('validate', set('^/result/content', [])),
  ),
  'findings-are-not-errors': FLAGGED,
  'no-error-for-program-or-run': fault(
    'failing',
    'The Server sets `isError` when a Run fails.',
    answers('execute', set('^/result/isError', true)),
  ),
  'carrier-error-no-findings': fault(
    'invalid',
    'The validator throws, and the SDK turns its findings into a JSON-RPC error.',
    answers(
      'validate',
      set('^/error', { code: -32603, message: 'Validation failed.' }),
      move('/diagnostics', '^/error/data'),
      remove('^/result'),
    ),
  ),
  'request-error-no-findings': AS_REQUEST_ERROR,
  'findings-not-converted': AS_REQUEST_ERROR,
  'no-protocol-error-for-values': fault(
    'unknownLevel',
    'The Server lets its SDK reject an unknown `trace_level`.',
    protocolError('execute', 'Invalid arguments for tool run_flow.'),
  ),
  'carrier-error-mapping': fault(
    'junk',
    'The Server answers for an unknown tool as if the tool had failed.',
    answers(
      'run_flwo',
      remove('^/error'),
      set('^/result', { content: [{ type: 'text', text: 'No such tool.' }], isError: true }),
    ),
  ),
  'request-error-shape': fault(
    'unknownEntry',
    'The Server makes up a kind of its own.',
    answers('lookup', set('/error/kind', 'no_such_device')),
  ),
  'undeclared-feature-rejected': fault(
    'undeclaredSearch',
    'The Server cannot search, so it ignores `q` and lists everything.',
    hears('lookup', remove('/q')),
  ),
};

import { answers, fault, hears, remove, secondTime, set } from '../../faults/edits.ts';
import type { LogFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

const DAY = set('/context', { day: '2026-07-24' });

export const VALIDATION_FAULTS: ByRule<LogFault> = {
  'diagnostic-fields': fault(
    'invalid',
    'The Server writes a path in JavaScript notation, and not as a JSON Pointer.',
    answers('validate', set('/diagnostics/0/path', 'steps[0].device')),
  ),
  'validity-rule': fault(
    'invalid',
    'The Server sets `valid` as soon as the program has parsed.',
    answers('validate', set('/valid', true)),
  ),
  'input-finding-code': fault(
    'badInput',
    'The Server starts a diagnostic’s path at the top of the request, and not at the top of the input.',
    answers('execute', set('/diagnostics/0/path', '/input/percent')),
  ),
  'context-finding-code': fault(
    'missingContext',
    'The Server points at `/context` when the context is missing.',
    secondTime(answers('validate', set('/diagnostics/0/path', '/context'))),
  ),
  'context-schema-presence': fault(
    'valid',
    'The manifest has a `context_schema` for a Language that needs no context.',
    answers('discover', set('/languages/0/context_schema', { type: 'object' })),
  ),
  'context-schema-declared': fault(
    'missingContext',
    'The Language needs a context, and the manifest does not say so.',
    answers('discover', remove('/languages/0/context_schema')),
  ),
  'context-required': fault(
    'missingContext',
    'The Server quietly takes a default day when the context is missing.',
    hears('validate', DAY),
  ),
  'context-undeclared-rejected': fault(
    'unexpectedContext',
    'The Server ignores a context that it has no use for.',
    hears('validate', remove('/context')),
  ),
  'execute-context-checked': fault(
    'badContextRun',
    'The Server checks the context in `validate` only, and a Run falls back to a default day.',
    hears('execute', DAY),
  ),
  'execute-revalidates': fault(
    'invalidRun',
    'The Server trusts the Client to have validated, and guesses at a name that it does not know.',
    hears('execute', set('/flow/steps/0/device', 'light.lobby')),
  ),
  'promoted-input-checked': fault(
    'promotedBadInput',
    'The Server puts a default in place of an input that does not fit.',
    hears('execute', set('/input/percent', 50)),
  ),
  'references-without-plan': fault(
    'queryTwice',
    'The Server gives neither a plan nor references.',
    answers('validate', remove('/references')),
  ),
};

import { answers, harborview, hears, logbook, move, remove, reword, set } from '../../faults/edits.ts';
import type { ProbeFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

const NO_CATALOG = harborview(
  'The Server checks the names of devices, and declares no catalog in which to find them.',
  answers('discover', remove('/languages/0/capabilities/catalog'), remove('/languages/0/catalog')),
);

export const PROGRAM_FAULTS: ByRule<ProbeFault> = {
  'catalog-for-bound-names': NO_CATALOG,
  'catalog-obligation': NO_CATALOG,
  'catalog-version-changes': logbook(
    'The Server sends its own release number as the `catalog_version`.',
    answers('lookup', set('/catalog_version', '1.0.0')),
  ),
  'reject-reserved-characters': harborview(
    'The Server silently replaces a `#` in a step id, and accepts the program.',
    hears('validate', reword('/flow/steps/0/id', '#', '_')),
  ),
  'constraint-fallback': harborview(
    'The Server reports an out-of-range number with the closest diagnostic code that it has.',
    answers('validate', set('/diagnostics/*/code', 'type_error')),
  ),
  'error-status-fallback': logbook(
    'The Server gives an ordinary failure the status `failed`, and not `error`.',
    answers('execute', set('/outcome/status', 'failed')),
  ),
  'plan-all-arms': harborview(
    'The Engine plans only the arm of a branch that a Run would take at the time of validation.',
    answers('validate', remove('/plan/steps/id=light_off')),
  ),
  'trace-flat-order': harborview(
    'The Server records the first step of a Run last.',
    answers('execute', move('/trace/steps/0', '/trace/steps/-')),
  ),
  'trace-names-calls': logbook(
    'The Server makes no plans, and so sees no need for `calls` in its traces.',
    answers('execute', remove('/trace/steps/*/calls')),
  ),
  'untaken-arms-absent': harborview(
    'The Server’s trace lists a step from the arm that was not taken, and marks it as skipped.',
    answers(
      'execute',
      set('/trace/steps/-', { id: 'light_off', outcome: { ok: true, status: 'skipped', error: null } }),
    ),
  ),
  'bounded-evaluation': harborview('The Engine has no limit on steps, and runs the program to its end.', {
    ...answers('execute', set('/outcome', { ok: true, status: 'success', error: null })),
  }),
  'validation-bound-error': harborview(
    'The Server reports a program that is too deep for it as a bad request.',
    answers('validate', set('/error/kind', 'invalid_request')),
  ),
  'execute-is-bounded': harborview('The Server lets a Run go on past its bound on steps, and reports a success.', {
    ...answers('execute', set('/outcome', { ok: true, status: 'success', error: null })),
    nth: 2,
  }),
};

import { answers, fault, remove, secondTime, set } from '../../faults/edits.ts';
import type { LogFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

export const CATALOG_FAULTS: ByRule<LogFault> = {
  'catalog-entry-fields': fault(
    'snapshot',
    'The Server does not say what input a light takes, although programs can call it.',
    answers('lookup', remove('/entry/input_schema')),
  ),
  'catalog-version-carried': fault(
    'valid',
    'The Server gives its `catalog_version` on lookups only.',
    answers('validate', remove('/catalog_version')),
  ),
  'lookup-carries-version': fault(
    'entry',
    'The Server gives its `catalog_version` with a list, and not with a single entry.',
    answers('lookup', remove('/catalog_version')),
  ),
  'lookup-error-carries-version': fault(
    'unknownEntry',
    'The Server builds all errors in the same way, so none of them has a `catalog_version`.',
    answers('lookup', remove('/catalog_version')),
  ),
  'validate-current-snapshot': fault(
    'snapshot',
    'The validator answers with a `catalog_version` that is not the current one.',
    answers('validate', set('/catalog_version', 'from-start-up')),
  ),
  'catalog-version-changes': fault(
    'changedEntry',
    'The Server computes its `catalog_version` from the number of entries.',
    answers('lookup', set('/catalog_version', '2-entries')),
  ),
  'catalog-version-stable': fault(
    'listTwice',
    'The Server gives the second list a new `catalog_version`, although nothing has changed.',
    secondTime(answers('lookup', set('/catalog_version', '1784887201'))),
  ),
  'lookup-next-cursor': fault(
    'pages',
    'The Server cuts the list at the limit, and gives no cursor.',
    answers('lookup', remove('/next_cursor')),
  ),
  'unknown-baseline-error': fault(
    'unknownBaseline',
    'The Server answers `not_found` for a `catalog_version` that it does not know.',
    answers('lookup', set('/error/kind', 'not_found')),
  ),
};

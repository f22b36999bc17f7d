// The closed sets as Markdown, for the reference guide and for the reference pages of the site.
import { isDuration } from '../../../protocol/capabilities.ts';
import { RESERVED_STATUSES, type ReservedStatus } from '../../../protocol/constants.ts';
import { withCommas } from '../../../protocol/wording.ts';
import { DEFAULT_LIMITS, formatBytes, type Serving } from '../../../server/index.ts';
import { DEVICE_KINDS, type Action } from '../building/kinds.ts';
import { IN_A_SESSION } from '../declaration.ts';
import { BOUNDS, CODES, OPERATORS, PATH_FORMS, RISK_LEVELS, RISK_NAMES, STEP_KINDS } from '../grammar/index.ts';
import { describeParameter } from '../language/parameters.ts';
import { code, table } from './markdown.ts';

const STATUSES: Record<ReservedStatus, readonly [effects: string, meaning: string]> = {
  success: ['yes', 'Every step that was reached has finished.'],
  validation_error: ['none', 'The flow, its input or its mode is wrong. See `diagnostics`.'],
  catalog_drift: ['none', '`expected_catalog_version` is stale. Validate again, and send the new token.'],
  promotion_drift: ['none', 'A device of the promoted flow is gone. The ref is finished: promote again.'],
  partial: ['possible', 'A step or the `output` failed, or a bound was hit. Earlier effects stay.'],
  error: ['possible', 'A failure that nothing else fits. Harborview gives it to the failing step.'],
};

/** Says what an action takes. */
export function describeParameters({ parameters = {} }: Pick<Action, 'parameters'>): string {
  const each = Object.entries(parameters).map(([name, schema]) => `${code(name)}: ${describeParameter(schema)}`);
  return each.join('; ') || 'none';
}

/** Lists the bounds that hold where Harborview is served in this way. */
export function boundsTable({ stateless, retention }: Serving): string {
  const { storedRuns, storedBytes, idempotencyKeys, promotions, installedBytes } = DEFAULT_LIMITS;
  const holder = retention === 'session' && !stateless ? 'in a Session' : 'for a caller';
  const cap = (what: string, most: string): string[] => [`${what} ${holder}`, most, '`bounds_exceeded`'];
  return table(
    ['What', 'At most', 'Beyond that'],
    [
      ['Steps declared in a flow', withCommas(BOUNDS.declaredSteps), '`constraint`'],
      ['Branches and loops inside one another', withCommas(BOUNDS.nesting), '`constraint`'],
      ['Findings listed in one answer', withCommas(BOUNDS.diagnostics), 'a last `constraint` counts the rest'],
      ['Size of a flow', formatBytes(DEFAULT_LIMITS.programBytes), '`bounds_exceeded`'],
      ['Size of an `input`', formatBytes(DEFAULT_LIMITS.inputBytes), '`bounds_exceeded`'],
      ['Depth of the JSON of either', withCommas(DEFAULT_LIMITS.jsonDepth), '`bounds_exceeded`'],
      ['Steps executed in a Run', withCommas(BOUNDS.executedSteps), '`partial`'],
      ['Iterations of a loop', withCommas(BOUNDS.iterations), '`partial`'],
      ['Size of a trace, and of an `output`', formatBytes(DEFAULT_LIMITS.traceBytes), '`partial`'],
      ['Time of a Run', `${DEFAULT_LIMITS.runMs / 1000} s`, '`partial`'],
      ['Characters of branch and loop ids repeated in a plan', withCommas(BOUNDS.repeatedIds), '`bounds_exceeded`'],
      ...(retention === 'session'
        ? [cap('Stored Runs', `${withCommas(storedRuns)}, or ${formatBytes(storedBytes)}`)]
        : []),
      ...(isDuration(retention) ? [] : [cap('Idempotency keys', withCommas(idempotencyKeys))]),
      cap('Promoted flows', withCommas(promotions)),
      cap('Memory of promoted and deployed flows', formatBytes(installedBytes)),
      ['Deployed automations', withCommas(BOUNDS.automations), '`bounds_exceeded`'],
      ['Characters in the name of a promoted flow', withCommas(BOUNDS.promotedName), '`invalid_request`'],
      ['Minutes in one `world_advance`', withCommas(BOUNDS.advanceMinutes), '`invalid_request`'],
      ['Occupancy', withCommas(BOUNDS.occupancy), '`invalid_request`'],
    ],
  );
}

export const TABLES = {
  steps: table(
    ['`do`', 'Members (`?` optional)', 'Output'],
    Object.entries(STEP_KINDS).map(([kind, { members, output }]) => [
      code(kind),
      members.map(({ name, required }) => code(required ? name : `${name}?`)).join(', '),
      output,
    ]),
  ),
  paths: table(
    ['Path', 'Value'],
    PATH_FORMS.map(({ form, description }) => [code(form), description]),
  ),
  operators: table(
    ['Operator', 'Meaning'],
    Object.values(OPERATORS).map(({ form, description }) => [code(form), description]),
  ),
  actions: table(
    ['Kind', 'Action', 'Arguments', 'Risk'],
    Object.entries(DEVICE_KINDS).flatMap(([kind, { actions }]) =>
      actions.map((action) => [code(kind), code(action.name), describeParameters(action), code(action.risk)]),
    ),
  ),
  codes: table(
    ['Code', 'Meaning'],
    Object.entries(CODES).map(([name, meaning]) => [code(name), meaning]),
  ),
  statuses: table(
    ['Status', '`ok`', 'Effects', 'Meaning'],
    RESERVED_STATUSES.map((status) => [code(status), String(status === 'success'), ...STATUSES[status]]),
  ),
  risk: table(
    ['Level', '`readOnly`', '`destructive`', '`openWorld`', 'Meaning'],
    RISK_NAMES.map((name) => {
      const { hints, description } = RISK_LEVELS[name];
      return [code(name), ...[hints.readOnly, hints.destructive, hints.openWorld].map(String), description];
    }),
  ),
  bounds: boundsTable(IN_A_SESSION),
};

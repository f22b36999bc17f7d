import { unwrap } from '../../../../protocol/host-habits.ts';
import { isArray, isObject, type JsonObject } from '../../../../protocol/json.ts';
import { hasErrors } from '../../../../protocol/results.ts';
import type { Catalog, Checked } from '../../../../server/index.ts';
import { BOUNDS, DOCUMENT_MEMBERS, STEP_KINDS } from '../../grammar/index.ts';
import { child, ROOT } from '../places.ts';
import type { Bindings, Flow, Step } from '../tree.ts';
import { inline, typeName } from '../wording.ts';
import { checkExpression } from './expression.ts';
import { checkFields } from './fields.ts';
import { checkLabel, checkMembers, isAbsent, reportShape } from './members.ts';
import { Scope } from './scope.ts';
import { checkSteps } from './steps.ts';
import { checkTrigger } from './trigger.ts';

const SMALLEST_FLOW = inline({ steps: [STEP_KINDS.call.skeleton] });

/** Unwraps a flow that a host has sent as a string of JSON. Anything else stays as it is. */
export function decodeFlow(source: unknown): unknown {
  const decoded = unwrap(source);
  return isObject(decoded) ? decoded : source;
}

/** Reads untrusted JSON as a flow, against a catalog: all diagnostics, and the typed tree if none is an error. */
export function checkFlow(source: unknown, catalog: Catalog): Checked<Flow> {
  const scope = new Scope(catalog);
  const flow = isObject(source) ? checkDocument(source, scope) : undefined;
  if (flow === undefined) {
    const found = typeof source === 'string' ? 'a string that does not hold one as JSON' : typeName(source);
    const message = `A flow must be an object, but this is ${found}.`;
    scope.diagnostics.error('invalid_document', ROOT, message, `The smallest flow is ${SMALLEST_FLOW}.`);
  }
  const diagnostics = scope.diagnostics.list(source);
  return hasErrors(diagnostics) ? { diagnostics } : { diagnostics, program: flow };
}

function checkDocument(source: JsonObject, scope: Scope): Flow {
  checkMembers(source, DOCUMENT_MEMBERS, ROOT, scope);
  checkLabel(source, 'name', ROOT, scope);
  const fields = checkFields(source.input, scope);
  const trigger = checkTrigger(source.trigger, scope);
  const steps = checkBody(source.steps, scope);
  const output = checkOutput(source.output, scope);
  return { fields, trigger, steps, output, devices: [...scope.usedDevices] };
}

function checkBody(source: unknown, scope: Scope): Step[] {
  const at = child(ROOT, 'steps');
  if (isArray(source) && source.length === 0) {
    const hint = `Add one, such as ${inline(STEP_KINDS.call.skeleton)}.`;
    scope.diagnostics.error('invalid_document', at, 'A flow needs at least one step.', hint);
  }
  const steps = checkSteps(source, at, scope);
  if (scope.stepCount > BOUNDS.declaredSteps) {
    const message = `The flow declares ${scope.stepCount} steps, and the limit is ${BOUNDS.declaredSteps}.`;
    scope.diagnostics.error(
      'constraint',
      at,
      message,
      'Fold repeated calls into a "for_each", or split the flow in two.',
    );
  }
  return steps;
}

function checkOutput(source: unknown, scope: Scope): Bindings | undefined {
  if (isAbsent(source)) return undefined;
  const at = child(ROOT, 'output');
  if (isObject(source)) {
    return Object.keys(source).map((key) => [key, checkExpression(source[key], child(at, key), scope).expression]);
  }
  reportShape(source, at, 'an object', 'Give each result a key: "output": {"time": "$.world.time"}.', scope);
  return undefined;
}

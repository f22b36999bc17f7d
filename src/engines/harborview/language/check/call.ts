import { isObject, type JsonObject } from '../../../../protocol/json.ts';
import { closestNames, quote } from '../../../../protocol/suggest.ts';
import {
  isDeviceEntry,
  isPath,
  ITEM_PATH,
  type ActionEntry,
  type DeviceEntry,
  type ValueSchema,
} from '../../grammar/index.ts';
import { describeParameter, fitsParameter } from '../parameters.ts';
import { child, END, pointerTo, type Place } from '../places.ts';
import type { Bindings, CallTarget } from '../tree.ts';
import { list, typeName } from '../wording.ts';
import { remove, renameTo, replaceBy, respell, type Remedy, type Hint } from './diagnostics.ts';
import { checkExpression } from './expression.ts';
import { isAbsent, membersMeant, reportShape } from './members.ts';
import { reportItemOutsideLoop } from './path.ts';
import { describeType, type Scope, type Typed, type ValueType } from './scope.ts';
import type { TypedStep } from './steps.ts';

/** Reads a call: its device or devices, then the action on each, then the arguments of that action. */
export function checkCall(source: JsonObject, id: string, at: Place, scope: Scope): TypedStep {
  const targets = checkAction(source, checkDevice(source.device, at, scope), at, scope);
  // An action's name fixes its parameters, so the first device speaks for all.
  const bindings = checkArguments(source, targets[0]?.action, at, scope);
  return {
    step: { do: 'call', id, onItem: source.device === ITEM_PATH, targets, with: bindings },
    type: outputType(targets),
  };
}

function checkDevice(device: unknown, at: Place, scope: Scope): readonly DeviceEntry[] {
  if (device === ITEM_PATH) {
    if (!scope.loop) reportItemOutsideLoop(child(at, 'device'), scope);
    return scope.loop?.devices ?? [];
  }
  const entry = typeof device === 'string' ? scope.catalog.get(device) : undefined;
  if (entry && isDeviceEntry(entry)) {
    scope.usedDevices.add(entry.id);
    return [entry];
  }
  if (entry) {
    const message = `${quote(entry.id)} is a promoted flow, and a step can call only devices.`;
    const hint = 'Run it with run_flow and "program_ref", or copy its steps into this flow.';
    scope.diagnostics.error('unknown_device', child(at, 'device'), message, hint);
  } else {
    const { loop } = scope;
    const meansItem = loop && typeof device === 'string' && (/[${]|^item$/.test(device) || device === loop.label);
    const message = typeof device === 'string' ? `No device ${quote(device)}.` : `"device" is ${typeName(device)}.`;
    const hint: Hint = () => (meansItem ? replaceBy([ITEM_PATH]) : offerDevice(device, scope));
    scope.diagnostics.error('unknown_device', child(at, 'device'), message, hint);
  }
  return [];
}

function offerDevice(written: unknown, scope: Scope): Remedy | string {
  const ids = scope.devices.map(({ id }) => id);
  const computed = typeof written === 'string' && isPath(written);
  const rule = computed ? `The only path allowed here is "${ITEM_PATH}", inside a loop. ` : '';
  return respell(written, ids) ?? `${rule}Use the id of one device: ${list(ids)}.`;
}

function checkAction(source: JsonObject, devices: readonly DeviceEntry[], at: Place, scope: Scope): CallTarget[] {
  const { action: name } = source;
  const targets: CallTarget[] = [];
  for (const device of devices) {
    const action = device.actions.find((candidate) => candidate.name === name);
    if (action) targets.push({ device: device.id, action });
  }
  if (typeof name === 'string' && targets.length === devices.length) return targets;

  const lacking = devices.filter(({ id }) => !targets.some(({ device }) => device === id));
  const which = list(lacking.map(({ id }) => id));
  const message =
    typeof name === 'string'
      ? `No action ${quote(name)} on ${which}${source.device === ITEM_PATH ? ', which the loop visits' : ''}.`
      : `"action" must be the name of an action, but it is ${typeName(name)}.`;
  const loopAt = scope.loop?.sourceAt;
  const hint: Hint = () => (loopAt && offerKinds(name, devices, loopAt)) ?? offerAction(name, devices);
  scope.diagnostics.error('unknown_action', child(at, 'action'), message, hint);
  return [];
}

const has = (device: DeviceEntry, action: unknown): boolean => device.actions.some(({ name }) => name === action);

/** Offers to narrow a loop to each kind of its devices that has an action. */
function offerKinds(action: unknown, devices: readonly DeviceEntry[], sourceAt: Place): Remedy | undefined {
  const kinds = [...new Set(devices.filter((device) => has(device, action)).map(({ kind }) => kind))];
  if (kinds.length === 0) return undefined;
  return {
    hint: `Narrow the loop: add ${kinds.map((kind) => `"kind": "${kind}"`).join(' or ')} to its "in".`,
    repairs: kinds.map((value) => ({ op: 'add', path: pointerTo(child(sourceAt, 'kind')), value })),
  };
}

function offerAction(written: unknown, devices: readonly DeviceEntry[]): Remedy | string {
  const names = devices[0]?.actions.map(({ name }) => name);
  if (!names) return 'The catalog entry of a device lists its actions.';
  const shared = names.filter((name) => devices.every((device) => has(device, name)));
  if (shared.length === 0) return 'These devices share no action. Narrow the loop: add a "kind" to its "in".';
  return respell(written, shared) ?? `Use one of ${list(shared)}.`;
}

function checkArguments(step: JsonObject, action: ActionEntry | undefined, stepAt: Place, scope: Scope): Bindings {
  const at = child(stepAt, 'with');
  const given = isAbsent(step.with) ? {} : step.with;
  if (!isObject(given)) {
    reportShape(given, at, 'an object', 'Name each argument: "with": {"percent": 50}.', scope);
    return [];
  }
  const missing = action?.parameters.required.filter((name) => !Object.hasOwn(given, name)) ?? [];
  const bindings = Object.keys(given).map((name) => {
    const typed = checkExpression(given[name], child(at, name), scope);
    const schema = action && parameterOf(action, name);
    if (schema) checkArgumentValue(name, typed, schema, child(at, name), scope);
    else if (action) reportUnknownArgument(name, action, missing, child(at, name), scope);
    return [name, typed.expression] as const;
  });
  for (const name of missing) {
    const schema = action && parameterOf(action, name);
    if (!schema) continue;
    const message = `The action "${action.name}" needs the argument "${name}".`;
    const hint: Hint = () =>
      findArgument(name, step, action, stepAt) ?? `Add "${name}" to "with": ${describeParameter(schema)}.`;
    scope.diagnostics.error('missing_required_argument', child(at, END), message, hint);
  }
  return bindings;
}

function parameterOf({ parameters: { properties } }: ActionEntry, name: string): ValueSchema | undefined {
  return Object.hasOwn(properties, name) ? properties[name] : undefined;
}

/** A value under such a name would be another value under the right one. */
const OTHER_UNIT = /fahrenheit|kelvin|(?:^|_)[fk]$/i;

/** An argument too many, where some are missing, was most likely meant as one of those, however it is spelt. */
function reportUnknownArgument(name: string, action: ActionEntry, missing: string[], at: Place, scope: Scope): void {
  const names = Object.keys(action.parameters.properties);
  const takes = names.length === 0 ? 'no arguments' : `only ${list(names)}`;
  const hint: Hint = () =>
    OTHER_UNIT.test(name) && missing.length > 0
      ? `Convert the value, and give it as ${list(missing)}.`
      : (renameTo(closestNames(name, missing)) ??
        renameTo(missing) ??
        remove(`Remove it: this action takes ${takes}.`));
  scope.diagnostics.error('unknown_argument', at, `The action "${action.name}" has no parameter ${quote(name)}.`, hint);
}

/** Looks for a missing argument where the author may have put it, so that the repair keeps the value written. */
function findArgument(name: string, step: JsonObject, action: ActionEntry, at: Place): Remedy | undefined {
  if (Object.hasOwn(step, name)) return moveIntoWith(name, at);
  const rename = (keys: readonly string[], parent: Place, to: string): Remedy | undefined => {
    const repairs = keys.map((key) => ({ op: 'rename' as const, path: pointerTo(child(parent, key)), to }));
    return keys.length > 0 ? { hint: `Rename ${keys.map(quote).join(' or ')} to "${to}".`, repairs } : undefined;
  };
  if (!isObject(step.with)) {
    const holdsArguments = (key: string): boolean => isObject(step[key]) && membersMeant(key, ['with']).length > 0;
    return step.with === undefined ? rename(Object.keys(step).filter(holdsArguments), at, 'with') : undefined;
  }
  const unknown = Object.keys(step.with).filter((key) => !parameterOf(action, key) && !OTHER_UNIT.test(key));
  return unknown.length === 1 ? rename(unknown, child(at, 'with'), name) : undefined;
}

function moveIntoWith(name: string, at: Place): Remedy {
  const [path, to] = [pointerTo(child(at, name)), pointerTo(child(child(at, 'with'), name))];
  return { hint: `Move "${name}" into "with".`, repairs: [{ op: 'move', path, to }] };
}

/** Offers to move a member of a call into its `with`, if it is an argument that is missing there. */
export function offerMove(key: string, step: JsonObject, at: Place, scope: Scope): Remedy | undefined {
  const isParameter = scope.devices.some(({ actions }) =>
    actions.some((action) => action.name === step.action && parameterOf(action, key)),
  );
  const isGiven = isObject(step.with) && Object.hasOwn(step.with, key);
  return step.do === 'call' && isParameter && !isGiven ? moveIntoWith(key, at) : undefined;
}

function checkArgumentValue(name: string, typed: Typed, schema: ValueSchema, at: Place, scope: Scope): void {
  const { expression, type } = typed;
  if (type === 'unknown') return;
  if (type !== schema.type) {
    const message = `"${name}" must be a ${schema.type}, but this is ${describeType(type)}.`;
    scope.diagnostics.error('type_error', at, message, `Give ${describeParameter(schema)}, or a path to one.`);
  } else if (expression.op === 'literal' && !fitsParameter(schema, expression.value)) {
    const message = `${expression.value} is out of range for "${name}".`;
    scope.diagnostics.error('constraint', at, message, `Give ${describeParameter(schema)}.`);
  }
}

function outputType(targets: readonly CallTarget[]): ValueType {
  const first = targets[0]?.action.output;
  if (!first || targets.length === 1) return first ?? 'unknown';
  const outputs = targets.map(({ action }) => action.output);
  return {
    properties: Object.fromEntries(outputs.flatMap(({ properties }) => Object.entries(properties))),
    required: first.required.filter((key) => outputs.every(({ required }) => required.includes(key))),
  };
}

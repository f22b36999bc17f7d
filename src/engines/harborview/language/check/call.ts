import { isObject, type JsonObject } from '../../../../protocol/json.ts';
import { quote } from '../../../../protocol/suggest.ts';
import {
  isDeviceEntry,
  isPath,
  ITEM_PATH,
  type ActionEntry,
  type DeviceEntry,
  type ValueSchema,
} from '../../grammar/index.ts';
import { describeParameter, fitsParameter } from '../parameters.ts';
import { child, END, type Place } from '../places.ts';
import type { Bindings, Target } from '../tree.ts';
import { didYouMean, list, nearest, suggest, typeName } from '../wording.ts';
import { checkExpression } from './expression.ts';
import { isAbsent, reportShape } from './members.ts';
import { reportItemOutsideLoop } from './path.ts';
import { describeType, type Scope, type Typed, type ValueType } from './scope.ts';
import type { TypedStep } from './steps.ts';

/** Reads a call: its device or devices, then the action on each, then the arguments of that action. */
export function checkCall(source: JsonObject, id: string, at: Place, scope: Scope): TypedStep {
  const targets = checkAction(source, checkDevice(source.device, at, scope), at, scope);
  // An action's name fixes its parameters, so the first device speaks for all.
  const bindings = checkArguments(source.with, targets[0]?.action, child(at, 'with'), scope);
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
    scope.findings.error('unknown_device', child(at, 'device'), message, hint);
  } else {
    const { loop } = scope;
    const meansItem = loop && typeof device === 'string' && (/[${]|^item$/.test(device) || device === loop.label);
    const message = typeof device === 'string' ? `No device ${quote(device)}.` : `"device" is ${typeName(device)}.`;
    const hint = (): string => (meansItem ? didYouMean(ITEM_PATH) : offerDevice(device, scope));
    scope.findings.error('unknown_device', child(at, 'device'), message, hint);
  }
  return [];
}

function offerDevice(written: unknown, scope: Scope): string {
  const ids = scope.devices.map(({ id }) => id);
  const computed = typeof written === 'string' && isPath(written);
  const rule = computed ? `The only path allowed here is "${ITEM_PATH}", inside a loop. ` : '';
  return suggest(written, ids) ?? `${rule}Use the id of one device: ${list(ids)}.`;
}

function checkAction(source: JsonObject, devices: readonly DeviceEntry[], at: Place, scope: Scope): Target[] {
  const { action: name } = source;
  const targets: Target[] = [];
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
  scope.findings.error('unknown_action', child(at, 'action'), message, () => offerAction(name, devices));
  return [];
}

function offerAction(written: unknown, devices: readonly DeviceEntry[]): string {
  const has = (device: DeviceEntry, action: unknown): boolean => device.actions.some(({ name }) => name === action);
  const able = devices.find((device) => has(device, written));
  if (able) return `Narrow the loop: add "kind": "${able.kind}" to its "in".`;
  const names = devices[0]?.actions.map(({ name }) => name);
  if (!names) return 'The catalog entry of a device lists its actions.';
  const shared = names.filter((name) => devices.every((device) => has(device, name)));
  if (shared.length === 0) return 'These devices share no action. Narrow the loop: add a "kind" to its "in".';
  return suggest(written, shared) ?? `Use one of ${list(shared)}.`;
}

function checkArguments(source: unknown, action: ActionEntry | undefined, at: Place, scope: Scope): Bindings {
  const given = isAbsent(source) ? {} : source;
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
    const hint = `Add "${name}" to "with": ${describeParameter(schema)}.`;
    scope.findings.error('missing_required_argument', child(at, END), message, hint);
  }
  return bindings;
}

function parameterOf({ parameters: { properties } }: ActionEntry, name: string): ValueSchema | undefined {
  return Object.hasOwn(properties, name) ? properties[name] : undefined;
}

/** An argument too many, where one is missing, was most likely meant as that one, however it is spelt. */
function reportUnknownArgument(name: string, action: ActionEntry, missing: string[], at: Place, scope: Scope): void {
  const meant = nearest(name, missing) ?? missing[0];
  const names = Object.keys(action.parameters.properties);
  const takes = names.length === 0 ? 'no arguments' : `only ${list(names)}`;
  const hint = meant === undefined ? `Remove it: this action takes ${takes}.` : didYouMean(meant);
  scope.findings.error('unknown_argument', at, `The action "${action.name}" has no parameter ${quote(name)}.`, hint);
}

function checkArgumentValue(name: string, typed: Typed, schema: ValueSchema, at: Place, scope: Scope): void {
  const { expression, type } = typed;
  if (type === 'unknown') return;
  if (type !== schema.type) {
    const message = `"${name}" must be a ${schema.type}, but this is ${describeType(type)}.`;
    scope.findings.error('type_error', at, message, `Give ${describeParameter(schema)}, or a path to one.`);
  } else if (expression.op === 'literal' && !fitsParameter(schema, expression.value)) {
    const message = `${expression.value} is out of range for "${name}".`;
    scope.findings.error('constraint', at, message, `Give ${describeParameter(schema)}.`);
  }
}

function outputType(targets: readonly Target[]): ValueType {
  const first = targets[0]?.action.output;
  if (!first || targets.length === 1) return first ?? 'unknown';
  const outputs = targets.map(({ action }) => action.output);
  return {
    properties: Object.fromEntries(outputs.flatMap(({ properties }) => Object.entries(properties))),
    required: first.required.filter((key) => outputs.every(({ required }) => required.includes(key))),
  };
}

import type { JsonObject } from '../../../protocol/json.ts';
import type { Entries } from '../../../text/support.ts';
import { memberOf, stringOf, type Node } from '../../../text/syntax.ts';
import { isDeviceEntry, ITEM_PATH, type ActionEntry, type DeviceEntry, type ValueSchema } from '../grammar/index.ts';
import { kindOfStep, stepAround } from './shapes.ts';

/** Lists the entries that a step can call. */
export function devicesOf(catalog: Entries): DeviceEntry[] {
  return catalog.filter(isDeviceEntry);
}

/** Lists the devices that have a tag, narrowed to a kind if one is given. */
export function devicesTagged(catalog: Entries, tag: string | undefined, kind?: string): DeviceEntry[] {
  return devicesOf(catalog).filter(
    (device) => device.tags.includes(tag ?? '') && (kind ?? device.kind) === device.kind,
  );
}

/** Finds the innermost loop whose body holds a step. */
export function loopAround(step: Node | undefined): Node | undefined {
  const outer = stepAround(step);
  return !outer || kindOfStep(outer) === 'for_each' ? outer : loopAround(outer);
}

/** Lists the devices that a loop visits. */
export function devicesVisited(loop: Node | undefined, catalog: Entries): DeviceEntry[] {
  const source = memberOf(loop, 'in');
  return devicesTagged(catalog, stringOf(memberOf(source, 'devices')), stringOf(memberOf(source, 'kind')));
}

/** Lists the actions open to a call: those of its device, or those that all the devices of its loop share. */
export function actionsOpenTo(step: Node | undefined, catalog: Entries): ActionEntry[] {
  const id = stringOf(memberOf(step, 'device'));
  const [first, ...others] =
    id === ITEM_PATH
      ? devicesVisited(loopAround(step), catalog)
      : devicesOf(catalog).filter((entry) => entry.id === id);
  const shared = ({ name }: ActionEntry): boolean =>
    others.every(({ actions }) => actions.some((action) => action.name === name));
  return first?.actions.filter(shared) ?? [];
}

/** Finds the action that a call names. */
export function actionOf(step: Node | undefined, catalog: Entries): ActionEntry | undefined {
  const name = stringOf(memberOf(step, 'action'));
  return actionsOpenTo(step, catalog).find((action) => action.name === name);
}

/** Makes a valid value for a parameter, for the writer to replace. */
export function sampleArgument(name: string, { type, minimum = 0, maximum = minimum }: ValueSchema): unknown {
  return { string: `Your ${name}`, number: Math.floor((minimum + maximum) / 2), boolean: true }[type];
}

/** Makes a valid value for each parameter that an action requires. */
export function sampleArguments({ parameters }: ActionEntry): JsonObject {
  const required = Object.entries(parameters.properties).filter(([name]) => parameters.required.includes(name));
  return Object.fromEntries(required.map(([name, schema]) => [name, sampleArgument(name, schema)]));
}

import { isObject, isOneOf } from '../../../../protocol/json.ts';
import { quote } from '../../../../protocol/suggest.ts';
import { DEVICE_KIND_NAMES, LOOP_SOURCE_MEMBERS, type DeviceEntry } from '../../grammar/index.ts';
import { child, pointerTo, type Place } from '../places.ts';
import { inline, list, typeName } from '../wording.ts';
import { respell, type Remedy } from './diagnostics.ts';
import { checkMembers, isAbsent } from './members.ts';
import type { Scope } from './scope.ts';

/** Reads a loop's `in`, and finds its devices in catalog order. After an error they are unknown. */
export function checkLoopSource(source: unknown, at: Place, scope: Scope): readonly DeviceEntry[] | undefined {
  if (isObject(source)) checkMembers(source, LOOP_SOURCE_MEMBERS, at, scope);
  const { devices: tag, kind } = isObject(source) ? source : {};
  const tagged = scope.devices.filter(({ tags }) => isOneOf(tags, tag));
  if (tagged.length === 0) {
    const fault =
      typeof tag === 'string' ? `No device has the tag ${quote(tag)}.` : `"in.devices" is ${typeName(tag)}.`;
    const message = `${fault} A loop takes one tag, as "in": {"devices": TAG}.`;
    scope.diagnostics.error('unknown_reference', child(at, 'devices'), message, () =>
      offerTag(source, at, scope.devices),
    );
  }
  if (isAbsent(kind)) return tagged.length > 0 ? tagged : undefined;
  if (!isOneOf(DEVICE_KIND_NAMES, kind)) {
    const message = `"kind" must be a kind of device: ${list(DEVICE_KIND_NAMES)}.`;
    const hint = respell(kind, DEVICE_KIND_NAMES) ?? 'Use one of those, or leave "kind" out.';
    scope.diagnostics.error('unknown_reference', child(at, 'kind'), message, hint);
    return undefined;
  }
  if (tagged.length === 0) return undefined;
  const narrowed = tagged.filter((device) => device.kind === kind);
  if (narrowed.length === 0) {
    const message = `No device of the kind "${kind}" has the tag ${inline(tag)}, so the loop runs zero times.`;
    const hint = `The kinds with this tag are ${list([...new Set(tagged.map((device) => device.kind))])}.`;
    scope.diagnostics.warn('unknown_reference', child(at, 'kind'), message, hint);
  }
  return narrowed;
}

/** Finds the devices that the words in a loop's `in` seem to mean. */
function devicesMeant(source: unknown, devices: readonly DeviceEntry[]): readonly DeviceEntry[] {
  const words = new Set(stringsIn(source).map((word) => word.toLowerCase().replace(/(s|\.?\*)$/, '')));
  const named = (name: string): boolean => words.has(name.replace(/s$/, ''));
  const byId = devices.filter(({ id }) => named(id));
  const byKind = devices.filter(({ kind }) => named(kind));
  const byTag = devices.filter((device) => device.tags.some(named));
  const byBoth = byKind.filter((device) => byTag.includes(device));
  return [byId, byBoth, byKind, byTag].find((found) => found.length > 0) ?? [];
}

/** Offers the smallest loops that cover those devices. Of loops that visit the same ones, it offers the simplest. */
function offerTag(source: unknown, at: Place, devices: readonly DeviceEntry[]): Remedy | string {
  const tags = [...new Set(devices.flatMap((device) => device.tags))].sort();
  const meant = devicesMeant(source, devices);
  const covering = [undefined, meant[0]?.kind]
    .flatMap((kind) =>
      tags.map((tag) => ({
        value: kind ? { devices: tag, kind } : { devices: tag },
        visits: devices
          .filter((device) => device.tags.includes(tag) && (!kind || device.kind === kind))
          .map(({ id }) => id),
      })),
    )
    .filter(({ visits }) => meant.length > 0 && meant.every(({ id }) => visits.includes(id)));
  const fewest = Math.min(...covering.map(({ visits }) => visits.length));
  const best = covering
    .filter(({ visits }) => visits.length === fewest)
    .filter((loop, _, all) => all.find(({ visits }) => String(visits) === String(loop.visits)) === loop);
  if (best.length === 0) {
    const misspelt = respell(isObject(source) ? source.devices : undefined, tags);
    return misspelt ?? `Write "in": {"devices": TAG} with one of these tags: ${list(tags)}.`;
  }
  return {
    hint: `Write ${best.map(({ value, visits }) => `"in": ${inline(value)}. It visits ${list(visits)}.`).join(' Or write ')}`,
    repairs: best.map(({ value }) => ({ op: 'replace', path: pointerTo(at), value })),
  };
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

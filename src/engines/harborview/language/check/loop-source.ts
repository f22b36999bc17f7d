import { isObject, isOneOf } from '../../../../protocol/json.ts';
import { quote } from '../../../../protocol/suggest.ts';
import { DEVICE_KIND_NAMES, LOOP_SOURCE_MEMBERS, type DeviceEntry } from '../../grammar/index.ts';
import { child, type Place } from '../places.ts';
import { inline, list, suggest, typeName } from '../wording.ts';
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
    scope.findings.error('unknown_reference', child(at, 'devices'), message, () => offerTag(source, scope.devices));
  }
  if (isAbsent(kind)) return tagged.length > 0 ? tagged : undefined;
  if (!isOneOf(DEVICE_KIND_NAMES, kind)) {
    const message = `"kind" must be a kind of device: ${list(DEVICE_KIND_NAMES)}.`;
    const hint = suggest(kind, DEVICE_KIND_NAMES) ?? 'Use one of those, or leave "kind" out.';
    scope.findings.error('unknown_reference', child(at, 'kind'), message, hint);
    return undefined;
  }
  if (tagged.length === 0) return undefined;
  const narrowed = tagged.filter((device) => device.kind === kind);
  if (narrowed.length === 0) {
    const message = `No device of the kind "${kind}" has the tag ${inline(tag)}, so the loop runs zero times.`;
    const hint = `The kinds with this tag are ${list([...new Set(tagged.map((device) => device.kind))])}.`;
    scope.findings.warn('unknown_reference', child(at, 'kind'), message, hint);
  }
  return narrowed;
}

/** Shows the smallest loop that covers the devices which the author seems to mean. */
function offerTag(source: unknown, devices: readonly DeviceEntry[]): string {
  const tags = [...new Set(devices.flatMap((device) => device.tags))].sort();
  const words = new Set(stringsIn(source).map((word) => word.toLowerCase().replace(/(s|\.?\*)$/, '')));
  const named = (name: string): boolean => words.has(name.replace(/s$/, ''));
  const byId = devices.filter(({ id }) => named(id));
  const byKind = devices.filter(({ kind }) => named(kind));
  const byTag = devices.filter((device) => device.tags.some(named));
  const byBoth = byKind.filter((device) => byTag.includes(device));
  const meant = [byId, byBoth, byKind, byTag].find((found) => found.length > 0) ?? [];

  const loops = [undefined, meant[0]?.kind].flatMap((kind) =>
    tags.map((tag) => ({
      source: kind ? { devices: tag, kind } : { devices: tag },
      visits: devices.filter((device) => device.tags.includes(tag) && (!kind || device.kind === kind)),
    })),
  );
  const [best] = loops
    .filter(({ visits }) => meant.length > 0 && meant.every((device) => visits.includes(device)))
    .sort((a, b) => a.visits.length - b.visits.length);
  if (best) return `Write "in": ${inline(best.source)}. It visits ${list(best.visits.map(({ id }) => id))}.`;
  const misspelt = suggest(isObject(source) ? source.devices : undefined, tags);
  return misspelt ?? `Write "in": {"devices": TAG} with one of these tags: ${list(tags)}.`;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

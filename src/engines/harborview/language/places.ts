import { isArray, isObject, type JsonObject } from '../../../protocol/json.ts';
import { appendPointer } from '../../../protocol/pointer.ts';
import { DOCUMENT_MEMBERS, FIELD_MEMBERS, STEP_KINDS, STEP_MEMBERS } from '../grammar/index.ts';

/** Where a value is. It becomes a pointer only if something there is reported. */
export type Place = typeof ROOT | { readonly parent: Place; readonly key: string | number | typeof END };

export const ROOT = null;

/** The key of the place just after an object's last member. Its pointer is the object's own. */
export const END = Symbol('end');

/** Goes one member or item down. */
export function child(parent: Place, key: string | number | typeof END): Place {
  return { parent, key };
}

/** Writes a place as an RFC 6901 pointer. */
export function pointerTo(place: Place): string {
  if (place === ROOT) return '';
  return place.key === END ? pointerTo(place.parent) : appendPointer(pointerTo(place.parent), place.key);
}

/** The order in which members are usually written, which places one that is missing. */
const USUAL_ORDER = [
  ...DOCUMENT_MEMBERS.filter(({ name }) => name !== 'steps' && name !== 'output'),
  ...FIELD_MEMBERS,
  ...STEP_MEMBERS,
  ...Object.values(STEP_KINDS).flatMap(({ members }) => members),
].map(({ name }) => name);

/** Sorts things by where they stand in a document: an object before its members, and those as written. */
export function inDocumentOrder<Thing extends { readonly at: Place }>(
  source: unknown,
  things: readonly Thing[],
): readonly Thing[] {
  if (things.length < 2) return things;
  const indexes = new Map<JsonObject, Map<string, number>>();

  function rankOf(object: JsonObject, key: string): number {
    const index = indexes.get(object) ?? new Map(Object.keys(object).map((name, rank) => [name, rank]));
    indexes.set(object, index);
    const earlier = (): string[] => USUAL_ORDER.slice(0, USUAL_ORDER.indexOf(key));
    return index.get(key) ?? Math.max(-1, ...earlier().map((name) => index.get(name) ?? -1)) + 0.5;
  }

  function locate(place: Place): { value: unknown; ranks: number[] } {
    if (place === ROOT) return { value: source, ranks: [] };
    const { value, ranks } = locate(place.parent);
    const { key } = place;
    if (key === END) ranks.push(Number.MAX_SAFE_INTEGER);
    else if (typeof key === 'number') ranks.push(key);
    else ranks.push(isObject(value) ? rankOf(value, key) : 0);
    if (isArray(value) && typeof key === 'number') return { value: value[key], ranks };
    return { value: isObject(value) && typeof key === 'string' ? value[key] : undefined, ranks };
  }

  return things
    .map((thing) => ({ thing, ranks: locate(thing.at).ranks }))
    .sort((a, b) => compareRanks(a.ranks, b.ranks))
    .map(({ thing }) => thing);
}

function compareRanks(a: readonly number[], b: readonly number[]): number {
  for (let level = 0; level < Math.min(a.length, b.length); level++) {
    if (a[level] !== b[level]) return (a[level] ?? 0) - (b[level] ?? 0);
  }
  return a.length - b.length;
}

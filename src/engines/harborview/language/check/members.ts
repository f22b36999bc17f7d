import type { JsonObject } from '../../../../protocol/json.ts';
import { closestNames, quote } from '../../../../protocol/suggest.ts';
import { FOREIGN_MEMBERS, meansDelay, NO_DELAYS, type MemberRule } from '../../grammar/index.ts';
import { child, type Place } from '../places.ts';
import { list, typeName } from '../wording.ts';
import { remove, renameTo, type Remedy } from './diagnostics.ts';
import type { Scope } from './scope.ts';

/** Finds the members that an unknown key may have meant: those that other languages call so, or else the closest. */
export function membersMeant(key: string, absent: readonly string[]): string[] {
  const foreign = absent.filter((name) => FOREIGN_MEMBERS[name]?.includes(key.toLowerCase()));
  return foreign.length > 0 ? foreign : closestNames(key, absent);
}

function offerMember(key: string, object: JsonObject, members: readonly MemberRule[]): Remedy {
  if (meansDelay(key)) return remove(NO_DELAYS);
  const names = members.map(({ name }) => name).filter((name) => name !== '$schema');
  const absent = names.filter((name) => !Object.hasOwn(object, name));
  return renameTo(membersMeant(key, absent)) ?? remove(`Remove it. The members here are ${list(names)}.`);
}

/**
 * Warns of the members that will be ignored: unknown ones (ignore-unknown-members), and optional ones set to null.
 * `offer` may know better what an unknown one was meant to be.
 */
export function checkMembers(
  object: JsonObject,
  members: readonly MemberRule[],
  at: Place,
  scope: Scope,
  offer?: (key: string) => Remedy | undefined,
): void {
  for (const key of Object.keys(object)) {
    const member = members.find(({ name }) => name === key);
    if (member === undefined) {
      const hint = (): Remedy => offer?.(key) ?? offerMember(key, object, members);
      scope.diagnostics.warn(
        'invalid_document',
        child(at, key),
        `The member ${quote(key)} is unknown, and ignored.`,
        hint,
      );
    } else if (object[key] === null && !member.required) {
      scope.diagnostics.warn(
        'invalid_document',
        child(at, key),
        `"${key}" is null, and ignored.`,
        remove('Leave it out.'),
      );
    }
  }
}

/** Tells whether an optional member was left out. */
export function isAbsent(value: unknown): value is undefined | null {
  return value === undefined || value === null;
}

/** Reports a member that is missing or has the wrong JSON type. `wanted` is what it must be, in words. */
export function reportShape(value: unknown, at: Place, wanted: string, hint: string, scope: Scope): void {
  const name = typeof at?.key === 'string' ? `"${at.key}"` : 'This item';
  scope.diagnostics.error('invalid_document', at, `${name} must be ${wanted}, but it is ${typeName(value)}.`, hint);
}

/** Reads an optional member that is only a label. */
export function checkLabel(object: JsonObject, key: string, at: Place, scope: Scope): string | undefined {
  const label = object[key];
  if (typeof label === 'string') return label;
  if (!isAbsent(label)) reportShape(label, child(at, key), 'a string', 'Put it in quotes, or leave it out.', scope);
  return undefined;
}

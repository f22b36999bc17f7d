import type { JsonObject } from '../../../../protocol/json.ts';
import { quote } from '../../../../protocol/suggest.ts';
import type { Member } from '../../grammar/index.ts';
import { child, type Place } from '../places.ts';
import { list, suggest, typeName } from '../wording.ts';
import type { Scope } from './scope.ts';

/** Warns of the members that will be ignored: unknown ones (ignore-unknown-members), and optional ones set to null. */
export function checkMembers(object: JsonObject, members: readonly Member[], at: Place, scope: Scope): void {
  for (const key of Object.keys(object)) {
    const member = members.find(({ name }) => name === key);
    if (member === undefined) {
      scope.findings.warn(
        'invalid_document',
        child(at, key),
        `The member ${quote(key)} is unknown, and ignored.`,
        () => {
          const names = members.map(({ name }) => name).filter((name) => name !== '$schema');
          const absent = names.filter((name) => !Object.hasOwn(object, name));
          return suggest(key, absent) ?? `Remove it. The members here are ${list(names)}.`;
        },
      );
    } else if (object[key] === null && !member.required) {
      scope.findings.warn('invalid_document', child(at, key), `"${key}" is null, and ignored.`, 'Leave it out.');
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
  scope.findings.error('invalid_document', at, `${name} must be ${wanted}, but it is ${typeName(value)}.`, hint);
}

/** Reads an optional member that is only a label. */
export function checkLabel(object: JsonObject, key: string, at: Place, scope: Scope): string | undefined {
  const label = object[key];
  if (typeof label === 'string') return label;
  if (!isAbsent(label)) reportShape(label, child(at, key), 'a string', 'Put it in quotes, or leave it out.', scope);
  return undefined;
}

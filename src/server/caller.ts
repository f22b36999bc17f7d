import { isObject } from '../protocol/json.ts';
import { optionFault, TEXTS, type OptionKinds } from '../protocol/options.ts';
import type { Caller } from './language.ts';

/** Tells `ANONYMOUS`, and a copy of it with other roles, from a user who happens to have its id. */
const NOBODY = Symbol('nobody');

/** The caller of a Session that nobody has identified. */
export const ANONYMOUS: Caller = Object.freeze({ id: 'anonymous', roles: Object.freeze([]), [NOBODY]: true });

/**
 * Ids that many users would come to share: a blank one, what a missing value turns into in a string, and text that a
 * database cannot keep as it is.
 */
const SHARED_ID = /^(\s*|undefined|null|\[object \w+\])$|[\0\p{Surrogate}]/u;

const CALLER: OptionKinds<Caller> = {
  id: {
    wanted: 'a well-formed string that names one user, and is not blank, "undefined" or "null"',
    fits: (id) => typeof id === 'string' && !SHARED_ID.test(id),
  },
  roles: { ...TEXTS, wanted: `${TEXTS.wanted}, which may be empty` },
};

/** Says what is wrong with a caller, if anything is. `source` names where it came from. */
export function callerFault(source: string, caller: unknown): string | undefined {
  if (!isObject(caller)) return `${source} must be an object, as in { id: "ada", roles: [] }.`;
  return optionFault(source, { ...caller, id: caller.id ?? null, roles: caller.roles ?? null }, CALLER);
}

/** Does the same for a caller who is served beside others, and so must not be taken for the anonymous ones. */
export function identityFault(source: string, caller: unknown): string | undefined {
  if (!isObject(caller) || caller.id !== ANONYMOUS.id || NOBODY in caller) return callerFault(source, caller);
  return `${source} has the id "anonymous", which all unidentified clients share. For an unidentified client, use ANONYMOUS from pilotage/server. For a user, put a prefix before the id, as in "user:anonymous".`;
}

/** Tells whether a caller still has all the roles under which something was made. */
export function holdsRoles({ roles }: Caller, needed: readonly string[] = []): boolean {
  return needed.every((role) => roles.includes(role));
}

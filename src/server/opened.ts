import type { Caller, Language, ServerDefinition, Serving } from './language.ts';
import { asServed } from './retention.ts';

/** What one call of a definition's `open` made, and which later requests of the same caller it may serve. */
export class Opened {
  readonly languages: readonly Language[];
  /** The caller of the request at hand. */
  caller: Caller;
  readonly #definition: ServerDefinition;
  readonly #retention: Serving['retention'];
  /** Set once the engine has read the roles of the caller that `open` was given. It may have built on them. */
  #rolesSeen: readonly string[] | undefined;

  constructor(definition: ServerDefinition, caller: Caller, serving: Serving) {
    this.caller = caller;
    this.#definition = definition;
    this.#retention = serving.retention;
    const readRoles = (): readonly string[] => (this.#rolesSeen ??= this.caller.roles);
    const watched = {
      ...caller,
      get roles() {
        return readRoles();
      },
    };
    this.languages = definition.open(watched, serving).map((language) => asServed(language, serving));
  }

  /** State outlives a change of roles, unless it was made for the earlier ones. */
  suits(definition: ServerDefinition, caller: Caller, { retention }: Serving): boolean {
    const seen = this.#rolesSeen ?? caller.roles;
    const hasSameRoles = seen.length === caller.roles.length && seen.every((role, at) => role === caller.roles[at]);
    return hasSameRoles && retention === this.#retention && isSame(definition, this.#definition);
  }
}

/** A copy is the same definition. Another `open` is not, since it may hold another tenant's database. */
function isSame(one: ServerDefinition, other: ServerDefinition): boolean {
  if (one === other) return true;
  return Object.hasOwn(one, 'open') && Object.entries(one).every(([name, it]) => it === Reflect.get(other, name));
}

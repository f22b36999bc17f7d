import { CallerState } from './caller-state.ts';
import type { ServerDefinition } from './language.ts';
import { checkDefinition } from './misspellings.ts';
import type { Session } from './operations.ts';
import { checkServerOptions, SESSION_OPTIONS, type SessionOptions } from './options.ts';

/** Opens a Session with state of its own. Throws if the definition could not keep what it declares. */
export function openSession(definition: ServerDefinition, options: SessionOptions = {}): Session {
  return openChecked(definition, checkServerOptions('openSession', options, SESSION_OPTIONS));
}

/** Does the same with options that another function has checked, and which may include that function's own. */
export function openChecked(definition: ServerDefinition, options: SessionOptions): Session {
  checkDefinition(definition);
  return new CallerState(definition, options).serve(definition, options);
}

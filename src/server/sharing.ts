import { secureHex } from '../protocol/random.ts';
import type { ServerDefinition } from './language.ts';
import type { Store } from './store/store.ts';

/** What one `open` shares, through a store, with the others of its caller. */
export interface Sharing {
  /** Names the state that its Runs change, unless they all share that. A key is replayed only under the same name. */
  readonly scope?: string;
  readonly promotions: boolean;
}

/**
 * Decides what is shared. A stranger is an anonymous Session, which may be anybody's. A Run can be fetched from any
 * Session of its caller, as the retention promises: its `run_id` cannot be guessed, and only its own scope is told it.
 */
export function sharingOf({ name, state }: ServerDefinition, store: Store | undefined, isStranger: boolean): Sharing {
  if (state !== undefined && state !== 'private' && state !== 'shared') {
    throw new Error(`The state of the server "${name}" must be "private" or "shared", or be left out.`);
  }
  if (!store) return { promotions: false };
  const isApart = isStranger && state !== 'shared';
  return { scope: isApart || state === 'private' ? secureHex(16) : undefined, promotions: !isApart };
}

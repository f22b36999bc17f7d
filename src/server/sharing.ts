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
export function sharingOf({ state }: ServerDefinition, store: Store | undefined, isStranger: boolean): Sharing {
  const isApart = store !== undefined && isStranger && state !== 'shared';
  return {
    scope: isApart || state === 'private' ? secureHex(16) : undefined,
    promotions: store !== undefined && !isApart,
  };
}

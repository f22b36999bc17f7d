import { durationMs } from '../protocol/duration.ts';
import { hashText } from '../protocol/hash.ts';
import { withCommas } from '../protocol/wording.ts';

/** Ten times what a Server of this package keeps for one Session, since a Host outlives Sessions. */
export const REMEMBERED_KEYS = 100_000;

/** A repeat needs time to reach the Server, so the Host does not rely on the very end of a retention. */
const MARGIN_MS = 5 * 60_000;

/** What binds a Server to remember a key at this moment (deduplication-window). */
export interface KeyTerms {
  readonly retention: string | undefined;
  /** Tells one Session from the next. It is absent where there are no Sessions. */
  readonly session: number | undefined;
}

/** A request that went out with a key, and passed the gate with this token. */
export interface KeyedRequest {
  readonly identity: string;
  readonly catalogVersion: string | undefined;
}

interface Sent extends KeyedRequest, KeyTerms {
  /** By the wall clock, which goes on while a machine sleeps. */
  readonly at: number;
  /** How many requests with this key are not known to have been refused. */
  unrefused: number;
}

function reliableMs(retention = ''): number {
  const ms = durationMs(retention, 'shortest');
  return ms - Math.min(ms / 4, MARGIN_MS);
}

/** Says why a Server need not remember a key any longer, if that is so. */
function whyForgotten(first: Sent, now: KeyTerms): string | undefined {
  const retentions = [first.retention, now.retention];
  if (retentions.includes('none')) return 'the Server does not keep keys (its retention is "none")';
  if (retentions.includes('session')) {
    if (first.session === undefined) return 'the Server keeps keys only within a Session and did not open a Session';
    return first.session === now.session ? undefined : 'the Session in which it was sent has ended';
  }
  const isKept = retentions.every((retention) => Date.now() - first.at < reliableMs(retention));
  return isKept ? undefined : `the Server’s retention period of ${first.retention} is over or nearly over`;
}

/** Every idempotency key with which a Run may have started. None is ever forgotten, so that none can run twice. */
export class SentKeys {
  /** By the hash of the key, whose length is then no burden. A key's scope is the whole Server (II 6.5.6). */
  readonly #sent = new Map<string, Sent>();
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  /** Gives the request with which a key was first sent. */
  find(key: string): KeyedRequest | undefined {
    return this.#sent.get(hashOf(key));
  }

  /** Says why a key must not be sent now, if that is so. */
  fault(key: string, terms: KeyTerms): string | undefined {
    const first = this.#sent.get(hashOf(key));
    if (!first) {
      if (this.#sent.size < this.#most) return undefined;
      return `This Host has reached its limit of ${withCommas(this.#most)} idempotency keys, and it never forgets a key. To use new keys, connect a new Host, or raise the option "rememberedKeys".`;
    }
    const cause = whyForgotten(first, terms);
    return (
      cause &&
      `This idempotency key has been sent before. The program could run a second time, because ${cause}. Check for the effects of the first request. To run the program again, use a new key.`
    );
  }

  /** Notes that a key is being sent. Call the result if the Server refuses that request (refusals-not-replayed). */
  note(key: string, request: KeyedRequest, terms: KeyTerms): () => void {
    const hash = hashOf(key);
    const sent = this.#sent.get(hash) ?? { ...request, ...terms, at: Date.now(), unrefused: 0 };
    sent.unrefused++;
    this.#sent.set(hash, sent);
    return () => {
      if (--sent.unrefused === 0) this.#sent.delete(hash);
    };
  }
}

function hashOf(key: string): string {
  return hashText(JSON.stringify(key), 32);
}

import { canonicalJson } from '../protocol/json.ts';
import type { RunOptions } from './language-client.ts';

const MOST_KEYS = 256;

interface Sent {
  /** All that the gate was shown, and that could change what runs. */
  readonly request: string;
  readonly catalogVersion: string | undefined;
  readonly session: number;
}

function describe({ program, ref, input, context, mode, testRun, ownArguments }: RunOptions): string {
  return canonicalJson([program, ref, input, context, mode ?? 'immediate', testRun ?? false, ownArguments ?? {}]);
}

/** The latest execute requests that were sent with an idempotency key, so that a retry can be told from a first try. */
export class SentKeys {
  readonly #sent = new Map<string, Sent>();

  note(language: string, options: RunOptions, catalogVersion: string | undefined, session: number): void {
    if (options.idempotencyKey === undefined) return;
    this.#sent.set(`${language}\n${options.idempotencyKey}`, { request: describe(options), catalogVersion, session });
    const [oldest] = this.#sent.keys();
    if (oldest !== undefined && this.#sent.size > MOST_KEYS) this.#sent.delete(oldest);
  }

  /** Gives the Session in which the key of a request was last sent, with whatever request. */
  sessionOf(language: string, options: RunOptions): number | undefined {
    return this.#underKey(language, options)?.session;
  }

  /** Finds the earlier sending of this very request. */
  find(language: string, options: RunOptions): Sent | undefined {
    const sent = this.#underKey(language, options);
    return sent && sent.request === describe(options) ? sent : undefined;
  }

  #underKey(language: string, { idempotencyKey }: RunOptions): Sent | undefined {
    return idempotencyKey === undefined ? undefined : this.#sent.get(`${language}\n${idempotencyKey}`);
  }
}

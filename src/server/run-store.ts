import { requestError } from '../protocol/results.ts';
import type { ExecuteResponse, RequestError, TraceFetchResponse } from '../protocol/wire.ts';
import { formatBytes, type Limits } from './limits.ts';

/** The first answer under an idempotency key, and a hash of the request that got it. */
export interface Replay {
  readonly identity: string;
  readonly response: ExecuteResponse;
}

/** The records of started Runs: by `run_id` for fetching, and apart from that by key for replay. */
export class RunStore {
  readonly #limits: Limits;
  readonly #records = new Map<string, { record: TraceFetchResponse; bytes: number }>();
  readonly #replays = new Map<string, Replay>();
  #bytes = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /** Refuses a Run, before it starts, that there is no room to keep. Nothing is ever dropped to make room. */
  refusal(needs: { record: boolean; key: boolean; byEngine: boolean }): RequestError | undefined {
    const { storedRuns, storedBytes, idempotencyKeys } = this.#limits;
    const full = (what: string, instead: string): RequestError => {
      // An own tool has no `store` argument to offer.
      const message = needs.byEngine
        ? `This request would take the Session past its limit of ${what}. Ask for less at once`
        : `This Session holds its limit of ${what}. ${instead}`;
      return requestError('bounds_exceeded', `${message}, or open a new Session.`);
    };
    if (needs.record && this.#records.size >= storedRuns) return full(`${storedRuns} Runs`, 'Run with store: false');
    if (needs.key && this.#replays.size >= idempotencyKeys) {
      return full(`${idempotencyKeys} idempotency keys`, 'Run without a key');
    }
    if ((needs.record || needs.key) && this.#bytes >= storedBytes) {
      return full(`${formatBytes(storedBytes)} of Runs`, 'Run with store: false and no idempotency_key');
    }
    return undefined;
  }

  keep(record: TraceFetchResponse, bytes: number): void {
    this.#records.set(record.run_id, { record, bytes });
    this.#bytes += bytes;
  }

  /** Takes back a record whose `run_id` no caller was told. */
  forget(runId: string): void {
    this.#bytes -= this.#records.get(runId)?.bytes ?? 0;
    this.#records.delete(runId);
  }

  find(runId: string): TraceFetchResponse | undefined {
    return this.#records.get(runId)?.record;
  }

  keepReplay(key: string, replay: Replay, bytes: number): void {
    this.#replays.set(key, replay);
    this.#bytes += bytes + key.length;
  }

  findReplay(key: string): Replay | undefined {
    return this.#replays.get(key);
  }
}

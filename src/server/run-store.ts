import type { TraceLevel } from '../protocol/constants.ts';
import { durationMs } from '../protocol/duration.ts';
import { failure, requestError } from '../protocol/results.ts';
import type { ExecuteResponse, RequestError } from '../protocol/wire.ts';
import { holdsRoles } from './caller.ts';
import type { CheckedRequest } from './execute-request.ts';
import type { Declaration } from './language.ts';
import { formatBytes } from './limits.ts';
import { responseAtLevel } from './recorder.ts';
import type { Environment } from './runtime.ts';
import { backlogOf, type Backlog } from './store/backlog.ts';
import { MemoryStore } from './store/memory.ts';
import type { NewRun, Owner, Store, StoredRun } from './store/store.ts';
import { fromStore, sleep, STORE_MS, StoreFailure, type Task } from './task.ts';

/** What is noted of a request when its Run starts. */
interface NotedRequest {
  /** A hash of what a repeat of the key must share with it. */
  readonly identity?: string;
  readonly level: TraceLevel;
  /** The state that the Run changed, if not every Session of its caller shares it. */
  readonly scope?: string;
  /** The roles that its caller had. Its record may show what only they may see. */
  readonly roles?: readonly string[];
}

const OTHER_REQUEST =
  'That idempotency_key was used with another program, input, context, mode or test_run. Choose a new key.';

const OTHER_STATE =
  'That idempotency_key belongs to a Run in another Session or process, which has its own state. ' +
  'That Run’s result does not apply here, and nothing was run again. To run the program here as well, choose a new key.';

const LOST_ROLE =
  'The Run with that idempotency_key has already happened. It used a role that you no longer have, so its result cannot be ' +
  'shown. Nothing was run again. A new key would run the program a second time.';

const UNKNOWN_OUTCOME =
  'The outcome of this Run is unknown: the server lost it after it had started. It may have taken effect in whole, in ' +
  'part or not at all, and it has not been run again. Look at what it would have changed before you use a new key.';

const NOT_RECORDED =
  'That Run has started, but its record has not reached the store yet. Nothing was run again. Send the same request later.';

const BACKLOG_FULL =
  'Too many Run records are waiting to be written to the server’s store, so nothing ran. Send this request again later.';

/** A Session's Runs and keys: whether there is room for one more, how it is kept, and what a repeat is told. */
export class RunStore {
  readonly #environment: Environment;
  readonly #memory: MemoryStore;
  #overdue = 0;

  constructor(environment: Environment) {
    this.#environment = environment;
    this.#memory = new MemoryStore((bytes) => environment.memory.add('runs', bytes), { keepsWhileRoom: true });
  }

  get #store(): Store {
    return this.#environment.store ?? this.#memory;
  }

  get #backlog(): Backlog | undefined {
    return this.#environment.store && backlogOf(this.#environment.store);
  }

  /** Whether other Sessions write to the Store too. */
  get isShared(): boolean {
    return this.#environment.store !== undefined;
  }

  /** Whether a keyed Run that was given up on is still going. Its key must not go with an idle caller's state. */
  get hasOverdue(): boolean {
    return this.#overdue > 0;
  }

  /** Makes one call on the Store, for this caller. */
  ask<Value>(call: (store: Store, owner: Owner) => Promise<Value>): Promise<Value> {
    const answer = call(this.#store, this.#environment.owner);
    return this.isShared ? fromStore(answer) : answer;
  }

  /** Refuses a Run, before it starts, that there is no room to keep. Only what is past its time is dropped for room. */
  refusal(asked: CheckedRequest): RequestError | undefined {
    const { keep, replay, mode, testRun } = asked;
    const noRoom = mode === 'deploy' && !testRun && this.#programRefusal('Remove a deployed program');
    if (noRoom) return noRoom;
    if (!keep && !replay) return undefined;
    if (this.isShared) return this.#backlog?.isFull ? requestError('internal', BACKLOG_FULL) : undefined;
    if (this.#memoryRefusal(asked)) this.#memory.expire();
    return this.#memoryRefusal(asked);
  }

  #memoryRefusal({ keep, replay, origin }: CheckedRequest): RequestError | undefined {
    const { limits, memory } = this.#environment;
    const { storedRuns, storedBytes, idempotencyKeys } = limits;
    const held = this.#memory;
    // An own tool has no `store` argument to offer.
    const byEngine = origin === 'engine';
    if (keep && held.fetchable >= storedRuns)
      return this.#full(`${storedRuns} Runs`, 'Run with store: false', byEngine);
    if (replay && held.keys >= idempotencyKeys) {
      return this.#full(`${idempotencyKeys} idempotency keys`, 'Run without a key');
    }
    const instead = 'Run with store: false and no idempotency_key';
    if (memory.of('runs') >= storedBytes) return this.#full(`${formatBytes(storedBytes)} of Runs`, instead, byEngine);
    return this.#crowded(byEngine ? 'Split the work into smaller requests' : instead);
  }

  /** Refuses a promotion that there is no room to keep, beside the `held` that there are. */
  promotionRefusal(held: number): RequestError | undefined {
    const { promotions } = this.#environment.limits;
    const instead = 'Run the program inline';
    return held >= promotions ? this.#full(`${promotions} promoted programs`, instead) : this.#programRefusal(instead);
  }

  /** Whether a record is so large that it would fill what is left, and shut out the small ones after it. */
  wouldCrowdOut(record: string): boolean {
    const { limits, memory } = this.#environment;
    const isLarge = record.length > 4 * limits.traceBytes;
    return !this.isShared && isLarge && memory.of('runs') + record.length >= limits.storedBytes;
  }

  /** Describes a Run for the Store, unless nothing of it is to be kept. */
  describe(
    runId: string,
    { keep, replay, level }: CheckedRequest,
    { retention = 'none', trace }: Declaration,
  ): NewRun | undefined {
    if (!keep && !replay) return undefined;
    const { sharing, caller } = this.#environment;
    const noted: NotedRequest = {
      identity: replay?.identity,
      level: level === 'full' ? (trace ?? 'summary') : level,
      scope: sharing.scope,
      roles: caller.roles,
    };
    const keepMs = durationMs(retention) || this.#environment.keepMs;
    return { runId, fetchable: keep, key: replay?.key, request: JSON.stringify(noted), keepMs };
  }

  /** Notes a Run before it starts, and claims its key. Gives false if a twin has the key. */
  async begin(run: NewRun): Promise<boolean> {
    let claim: Promise<unknown> | undefined;
    try {
      return await this.ask((store, owner) => {
        const claimed = store.begin(owner, run);
        claim = claimed.catch(() => undefined);
        return claimed;
      });
    } catch (error) {
      // The claim may have been written all the same, or may yet be, for a Run that will never start.
      void claim?.then(() => this.forget(run.runId));
      throw error;
    }
  }

  /** Writes the record of a Run. If the engine is `stillGoing`, the Run's key is kept until the engine has stopped. */
  async finish(run: NewRun, record: string, stillGoing?: Promise<unknown>): Promise<void> {
    const write = (kept: NewRun): Promise<void> => this.#report((store, owner) => store.finish(owner, kept, record));
    if (!stillGoing || run.key === undefined) return write(run);
    this.#overdue++;
    await write({ ...run, keepMs: Infinity });
    void stillGoing.then(() => write(run)).then(() => this.#overdue--);
  }

  /** Takes back a Run whose `run_id` no caller was told. */
  forget(runId: string): Promise<void> {
    return this.#report((store, owner) => store.forget(owner, runId));
  }

  markDrift(language: string, ref: string, driftedOn: string): Promise<void> {
    return this.#report((store, owner) => store.markDrift(owner, language, ref, driftedOn));
  }

  /** Gives the record of a Run. It waits for one that another process has yet to write. */
  async find(runId: string, task: Task): Promise<ExecuteResponse | RequestError | undefined> {
    const isWanted = (run: NewRun): boolean => run.fetchable && run.runId === runId && this.#maySee(run);
    const look = async (): Promise<StoredRun | undefined> => {
      const run = await this.ask((store, owner) => store.findRun(owner, runId));
      return run && this.#maySee(run) ? run : undefined;
    };
    return this.#watch(task, isWanted, look, recordOf);
  }

  /** Answers a repeat of a key (idempotent-replay, idempotency-conflict). It waits for a twin that is still running. */
  async replay({ replay }: CheckedRequest, task: Task): Promise<ExecuteResponse | RequestError | undefined> {
    if (!replay) return undefined;
    const look = (): Promise<StoredRun | undefined> => this.ask((store, owner) => store.findKey(owner, replay.key));
    return this.#watch(
      task,
      (run) => run.key === replay.key,
      look,
      (first) => {
        const { identity, level, scope }: NotedRequest = JSON.parse(first.request);
        if (scope !== this.#environment.sharing.scope) return requestError('idempotency_conflict', OTHER_STATE);
        if (identity !== replay.identity) return requestError('idempotency_conflict', OTHER_REQUEST);
        if (!this.#maySee(first)) return requestError('idempotency_conflict', LOST_ROLE);
        const record = recordOf(first);
        return record && responseAtLevel(record, level);
      },
    );
  }

  /** Whether this process can answer a repeat of a key without the Store. */
  holds({ replay }: CheckedRequest): boolean {
    return !!replay && !!this.#backlog?.find(this.#environment.owner, (run) => run.key === replay.key);
  }

  #maySee({ request }: Pick<NewRun, 'request'>): boolean {
    const { roles }: NotedRequest = JSON.parse(request);
    return holdsRoles(this.#environment.caller, roles);
  }

  /** Tells the Store of what has happened. A failure changes no answer: it is reported, and the backlog tries again. */
  #report(
    write: (store: Pick<Store, 'finish' | 'forget' | 'markDrift'>, owner: Owner) => Promise<void>,
  ): Promise<void> {
    const { owner, onError } = this.#environment;
    return write(this.#backlog ?? this.#store, owner).catch((error: unknown) =>
      onError(error instanceof StoreFailure ? error.cause : error),
    );
  }

  /** Looks for a Run, in the backlog and then in the Store, until there is none or `answer` gives something. */
  async #watch(
    task: Task,
    isWanted: (run: NewRun) => boolean,
    look: () => Promise<StoredRun | undefined>,
    answer: (run: StoredRun) => ExecuteResponse | RequestError | undefined,
  ): Promise<ExecuteResponse | RequestError | undefined> {
    const { owner, limits } = this.#environment;
    // By then a Run has ended or been given up on, and the first try at writing its record is over.
    const deadline = performance.now() + 2 * limits.runMs + STORE_MS;
    for (let wait = 5; performance.now() < deadline; wait = Math.min(2 * wait, 200)) {
      const run = this.#backlog?.find(owner, isWanted) ?? (await look());
      if (!run) return undefined;
      const answered = answer(run);
      if (answered) return answered;
      await sleep(wait);
      task.signal.throwIfAborted();
    }
    return requestError('internal', NOT_RECORDED);
  }

  #programRefusal(instead: string): RequestError | undefined {
    const { limits, memory } = this.#environment;
    if (memory.of('programs') < limits.installedBytes) return this.#crowded(instead);
    return this.#full(`${formatBytes(limits.installedBytes)} of promoted and deployed programs`, instead);
  }

  #crowded(instead: string): RequestError | undefined {
    const { limits, memory } = this.#environment;
    if (!memory.crowded) return undefined;
    const limit = `The server has reached its memory limit of ${formatBytes(limits.processBytes)} for all callers.`;
    return requestError('bounds_exceeded', `${limit} ${instead}, or try again later.`);
  }

  #full(what: string, instead: string, byEngine = false): RequestError {
    const inSession = !this.#environment.serving.stateless && !this.isShared;
    const message = byEngine
      ? `This request would take the ${inSession ? 'Session' : 'caller'} past its limit of ${what}. Split the work into smaller requests`
      : `This ${inSession ? 'Session' : 'caller'} has reached its limit of ${what}. ${instead}`;
    return requestError('bounds_exceeded', `${message}${inSession ? ', or open a new Session' : ''}.`);
  }
}

function recordOf(run: StoredRun): ExecuteResponse | undefined {
  if (run.state === 'running') return undefined;
  if (run.state === 'finished') return JSON.parse(run.record);
  const { runId: run_id, request } = run;
  const { level }: NotedRequest = JSON.parse(request);
  const trace = { run_id, level: level === 'none' ? 'summary' : level, steps: [] };
  return { run_id, outcome: failure('partial', UNKNOWN_OUTCOME), trace };
}

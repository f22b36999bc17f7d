import { durationMs } from '../protocol/duration.ts';
import { secureHex } from '../protocol/random.ts';
import type { RequestError } from '../protocol/wire.ts';
import { ANONYMOUS } from './caller.ts';
import { definitionFaults } from './definition-faults.ts';
import { buildManifest } from './discover.ts';
import type { ServerDefinition, Serving } from './language.ts';
import { DEFAULT_LIMITS } from './limits.ts';
import { MemoryUse } from './memory-use.ts';
import { Opened } from './opened.ts';
import { operationsOf, type InTurn, type Session } from './operations.ts';
import { isDuration, type SessionOptions } from './options.ts';
import { Queue } from './queue.ts';
import { DEFAULT_RETENTION } from './retention.ts';
import { RunStore } from './run-store.ts';
import { Runtime, type Environment } from './runtime.ts';
import { sharingOf, type Sharing } from './sharing.ts';

/** How many results of `open` one caller holds, where roles or definitions differ. The longest unused one goes first. */
const MOST_ENGINES = 8;

/** State that is dropped without `close` must not stay in the count of the process. */
const unclosed = new FinalizationRegistry<MemoryUse>((memory) => memory.release());

/** What `open` made, with what the core keeps for it. */
interface Engine {
  readonly opened: Opened;
  readonly sharing: Sharing;
  readonly runtimes: readonly Runtime[];
  /** The operations that were last given out, and all that they were made from. */
  latest?: { readonly from: readonly unknown[]; readonly session: Session };
}

/**
 * All that one caller holds in a Session or, with `keyMs`, on a stateless server. Its Runs, its keys and its queue stay
 * the same, whatever roles, definition and options each request comes with.
 */
export class CallerState {
  readonly #environment: Environment;
  readonly #runs: RunStore;
  readonly #queue: Queue;
  /** The most recently used is last. */
  readonly #engines = new Set<Engine>();

  /** `keyMs` is how long a stateless server with no store keeps a key at least. */
  constructor(definition: ServerDefinition, options: SessionOptions, keyMs?: number) {
    const settings = settingsOf(options, keyMs);
    this.#environment = {
      ...settings,
      owner: { server: definition.name, caller: settings.caller.id },
      sharing: { promotions: false },
      memory: new MemoryUse(settings.limits),
    };
    this.#runs = new RunStore(this.#environment);
    this.#queue = new Queue(this.#environment);
    unclosed.register(this, this.#environment.memory);
  }

  /** Says how long no request has been waiting or running. */
  idleMs(): number {
    return this.#runs.hasOverdue ? 0 : this.#queue.idleMs;
  }

  close(refusal?: RequestError): void {
    this.#queue.close(refusal);
    this.#environment.memory.release();
  }

  /** Gives the operations for one request. Throws if the definition could not keep what it declares. */
  serve(definition: ServerDefinition, options: SessionOptions, keyMs?: number): Session {
    const settings = settingsOf(options, keyMs);
    const { caller, limits, serving, keepMs } = settings;
    const engine =
      [...this.#engines].findLast(({ opened }) => opened.suits(definition, caller, serving)) ??
      this.#open(definition, settings, options);
    engine.opened.caller = caller;
    const { store, onError, now, randomHex } = options;
    const from = [JSON.stringify([caller, limits, keepMs]), store, onError, now, randomHex];
    if (!engine.latest?.from.every((it, at) => it === from[at])) {
      engine.latest = { from, session: this.#operations(definition, engine, settings) };
    }
    this.#keep(engine);
    return engine.latest.session;
  }

  #open(definition: ServerDefinition, { caller, serving, store }: Settings, { singleUser }: SessionOptions): Engine {
    const isStranger = caller.id === ANONYMOUS.id && !serving.stateless && !singleUser;
    const sharing = sharingOf(definition, store, isStranger);
    const opened = new Opened(definition, caller, serving);
    const runtimes = opened.languages.map((language) => new Runtime(language, this.#environment, this.#runs));
    return { opened, sharing, runtimes };
  }

  #keep(engine: Engine): void {
    this.#engines.delete(engine);
    this.#engines.add(engine);
    const [oldest] = this.#engines;
    if (!oldest || this.#engines.size <= MOST_ENGINES) return;
    this.#engines.delete(oldest);
    this.#queue.afterwards(() => oldest.runtimes.forEach((runtime) => runtime.release()));
  }

  #operations(definition: ServerDefinition, { opened, sharing, runtimes }: Engine, settings: Settings): Session {
    const { caller, serving } = settings;
    const { languages } = opened;
    const manifest = buildManifest(languages.map(({ declaration }) => declaration));
    const instructions = definition.instructionsFor?.(serving) ?? definition.instructions;
    const faults = definitionFaults(instructions, languages, manifest, settings);
    if (faults.length > 0)
      throw new Error(`The server "${definition.name}" is not well defined:\n- ${faults.join('\n- ')}`);

    // Requests take turns, so the environment can be that of the one whose turn it is.
    const inTurn: InTurn = (args, signal, answer) =>
      this.#queue.serve(args, signal, (task) => {
        Object.assign(this.#environment, settings, { sharing });
        opened.caller = caller;
        return answer(task);
      });
    return {
      caller,
      instructions,
      languages,
      discover: () => manifest,
      ...operationsOf(runtimes, inTurn, settings),
      idleMs: () => this.idleMs(),
      close: (refusal) => this.close(refusal),
    };
  }
}

/** The part of the environment that each request brings with it. */
type Settings = Omit<Environment, 'owner' | 'sharing' | 'memory'>;

function settingsOf(options: SessionOptions, keyMs: number | undefined): Settings {
  const { caller = ANONYMOUS, store, retention = DEFAULT_RETENTION, onError = console.error } = options;
  const stateless = keyMs !== undefined;
  const kept: Serving['retention'] = store && isDuration(retention) ? retention : stateless ? 'none' : 'session';
  return {
    // A copy, since whoever gave the caller may change it while a request waits.
    caller: { ...caller, roles: [...caller.roles] },
    limits: { ...DEFAULT_LIMITS, ...options.limits },
    serving: { stateless, retention: kept },
    store,
    keepMs: store ? durationMs(retention) : (keyMs ?? Infinity),
    randomHex: options.randomHex ?? secureHex,
    now: options.now ?? (() => performance.now()),
    onError(error) {
      try {
        onError(error);
      } catch {
        // A listener that throws must not cost a started Run its outcome.
      }
    },
  };
}

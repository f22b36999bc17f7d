import { batch, computed, effect, signal, untracked, type ReadonlySignal, type Signal } from '@preact/signals';
import type { Connection } from '../../host/connection.ts';
import { usableCapabilities } from '../../host/discovery.ts';
import { openHost, type Host } from '../../host/host.ts';
import type { LanguageClient } from '../../host/language-client.ts';
import { declares, type Feature } from '../../protocol/capabilities.ts';
import { canonicalJson } from '../../protocol/json.ts';
import type { CatalogEntry, Manifest, PlanStep, ValidateToolOutput } from '../../protocol/wire.ts';
import { defaultSupport } from '../../text/default-support.ts';
import type { LanguageSupport } from '../../text/support.ts';
import type { Observer, Profile, Server } from '../server.ts';
import { readField, type Opened } from '../storage/work.ts';
import { History } from './history.ts';
import { Journal } from './journal.ts';
import { NoResult } from './no-result.ts';
import { Rediscovery } from './rediscovery.ts';
import { contentOf, traceOf } from './run.ts';
import { Runner } from './runner.ts';
import { Selection } from './selection.ts';
import { isValid, planOf, toCheck, LiveValidation } from './validation.ts';
import { WireRecorder } from './wire-log.ts';

/** How long typing must pause before a remote server is asked. */
const REMOTE_PAUSE_MS = 400;

/** A Session that an earlier page of this tab has left. */
export interface Restoration {
  readonly journal: Journal;
  /** Called once the engine is as it was, to put back what the screen knew. */
  onReplayed(): void;
  /** Called if the engine answers otherwise than it did, or dies of the calls. The Session then starts afresh. */
  onFailed(): void;
}

/** One connection to a server, and all that was learnt and done on it. Making it has no effects. */
export class PlaygroundSession {
  readonly server: Server;
  readonly profile: Profile | undefined;
  /** It is `failed` if it never became ready, and `lost` if it did. */
  readonly status = signal<'idle' | 'starting' | 'ready' | 'failed' | 'lost'>('idle');
  /** What connecting threw. */
  readonly failure = signal<unknown>(undefined);
  /** The seconds for which the oldest request has gone unanswered. */
  readonly waited = signal(0);
  readonly manifest: Signal<Manifest | undefined>;
  readonly catalog: Signal<readonly CatalogEntry[]>;
  readonly catalogVersion: Signal<string | undefined>;
  /** Why the catalog could not be read. */
  readonly catalogFailure = signal<string | undefined>(undefined);
  /** What the editor holds for this server. */
  readonly opened: Signal<Opened>;

  readonly wire: WireRecorder;
  readonly history: History;
  /** Only a built-in server's Session has one. */
  readonly journal = signal<Journal | undefined>(undefined);
  readonly validation: LiveValidation;
  readonly runner: Runner;
  readonly rediscovery: Rediscovery;
  readonly selection: Selection;
  readonly observer: Observer | undefined;

  /** The manifest's entry for the Language that the work names, or else its first. */
  readonly language = computed(() => {
    const languages = this.manifest.value?.languages;
    return languages?.find(({ name }) => name === this.opened.value.work.language) ?? languages?.[0];
  });

  readonly #shownProgram = computed(() => canonicalJson(this.history.shown.value?.program));
  /** Whether the Run on show is a Run of the program in the editor. */
  readonly showsEditedProgram = computed(
    (): boolean =>
      this.history.shown.value?.program !== undefined &&
      this.#shownProgram.value === canonicalJson(this.validation.latest.value.program),
  );

  readonly #ending = new AbortController();
  readonly #unanswered = new Set<{ seconds: number }>();
  #host: Promise<Host | undefined> = Promise.resolve(undefined);

  constructor(server: Server, opened: Opened, wire = new WireRecorder(), history = new History()) {
    const { profile, recorded } = server;
    const { text } = opened.work;
    this.server = server;
    this.profile = profile;
    this.wire = wire;
    this.history = history;
    this.runner = new Runner(this);
    this.rediscovery = new Rediscovery(this);
    this.opened = signal(opened);
    this.manifest = signal(recorded?.manifest);
    this.catalog = signal(recorded?.catalog.items ?? []);
    this.catalogVersion = signal(recorded?.catalog.catalog_version);
    const known = text === profile?.examples[0]?.work.text ? recorded?.validation : undefined;
    this.validation = new LiveValidation(toCheck(text, this.language.peek(), known), {
      language: () => this.language.peek(),
      ask: (program) => this.#validate(program),
      pauseMs: server.isRemote ? REMOTE_PAUSE_MS : 0,
      skipsBlank: !profile,
    });
    this.selection = new Selection(
      computed(() => planOf(this.validation.latest.value)?.steps ?? []),
      computed(() => traceOf(this.history.shown.value)?.steps ?? []),
      (step) => this.targetsOf(step),
    );
    this.observer = profile?.observe?.(this);
  }

  /** What a program is called on the screen. */
  get noun(): string {
    return this.profile?.noun ?? 'program';
  }

  /** What the other end is called on the screen. */
  get party(): string {
    return this.server.isRemote ? 'server' : 'engine';
  }

  get support(): LanguageSupport {
    return this.profile?.support ?? defaultSupport(this.language.value?.locator);
  }

  declares(feature: Feature): boolean {
    const [manifest, language] = [this.manifest.value, this.language.value];
    return manifest && language ? declares(usableCapabilities(manifest, language), feature) : false;
  }

  /** Lists every catalog entry that a step may call. */
  targetsOf(step: PlanStep): readonly string[] {
    return this.profile?.targetsOf?.(step) ?? (step.calls === undefined ? [] : [step.calls]);
  }

  /** Waits for the Host. There is none before `start`, or after a failure. */
  host(): Promise<Host | undefined> {
    return this.#host;
  }

  languageOf(host: Host): LanguageClient {
    const wanted = this.language.peek()?.name;
    return host.language(host.manifest.languages.find(({ name }) => name === wanted)?.name);
  }

  /** Connects, and from then on validates whatever is opened. With `earlier`, it first becomes that Session again. */
  start(earlier?: Restoration): void {
    const { signal: ending } = this.#ending;
    this.status.value = 'starting';
    const ended = new Promise<undefined>((resolve) => ending.addEventListener('abort', () => resolve(undefined)));
    const connected = this.#connect(earlier).catch((error: unknown) => void this.#lose(error));
    this.#host = Promise.race([connected, ended]);

    const text = computed(() => this.opened.value.work.text);
    const context = computed(() => this.opened.value.work.context);
    const language = computed(() => JSON.stringify(this.language.value));
    const valid = computed(() => isValid(this.validation.latest.value));
    let readAs = language.peek();
    const stops = [
      follow([text, context, language, this.catalogVersion], () => {
        if (this.status.peek() !== 'ready') this.validation.withdraw(text.value);
        if (readAs !== language.value) this.validation.adopt(text.value, undefined);
        readAs = language.value;
        void this.validation.check(text.value);
      }),
      follow([language], () => void this.readCatalog()),
      follow([this.opened, this.history.runs], () => (this.runner.blocked.value = undefined)),
      follow([valid], () => valid.value && (this.runner.blocked.value = undefined)),
      follow([computed(() => this.history.shown.value?.number)], () => this.selection.clear()),
    ];
    // Counting ticks, not time, forgives a sleeping laptop.
    const clock = setInterval(() => {
      for (const request of this.#unanswered) request.seconds++;
      this.#noteWait();
    }, 1000);
    void ended.then(() => {
      clearInterval(clock);
      stops.forEach((stop) => stop());
    });
  }

  end(): void {
    this.#ending.abort();
    this.#host = Promise.resolve(undefined);
    this.runner.withdraw();
  }

  /** Gives the server up for gone. */
  abandon(): void {
    this.#lose(undefined);
  }

  /** Lets go of all that belongs to the work that was open, except a Run that is under way. */
  leaveWork(): void {
    this.runner.withdraw();
    this.history.show(this.history.underWay.peek()?.number);
    this.selection.clear();
  }

  async readCatalog(): Promise<void> {
    const host = await this.host();
    const language = host && this.languageOf(host);
    const answer = language?.declares('catalog') ? await language.catalog() : undefined;
    if (!language || language.name !== this.language.peek()?.name) return;
    batch(() => {
      this.catalogFailure.value = answer?.type === 'result' ? undefined : answer?.message;
      if (answer && answer.type !== 'result') return;
      const { items = [], catalog_version } = answer?.value ?? {};
      if (JSON.stringify(items) !== JSON.stringify(this.catalog.peek())) this.catalog.value = items;
      this.catalogVersion.value = catalog_version;
    });
  }

  async #connect(earlier?: Restoration): Promise<Host> {
    const { signal: ending } = this.#ending;
    const journal = this.server.isRemote ? undefined : (earlier?.journal ?? new Journal());
    const tap = this.wire.tap();
    const connection = await this.#awaited(() =>
      this.server.connect({ tap, seed: journal?.seed, signal: ending, onLost: () => this.abandon() }),
    );
    if (ending.aborted) await connection.close();
    ending.addEventListener('abort', () => void connection.close());
    if (earlier && !(await tap.unheard(() => this.#awaited(() => earlier.journal.replay(connection))))) {
      if (!ending.aborted || this.status.peek() === 'failed') earlier.onFailed();
      ending.throwIfAborted();
      await connection.close();
      return this.#connect();
    }
    const watched = this.rediscovery.watch(this.#watched(connection));
    const host: Host = await openHost(watched, { approve: (request) => this.runner.ask(request) });
    journal?.learn(host);
    // A restored world is read first, so that its Runs are never drawn on the world of a fresh Session.
    const reading = this.observer?.read(host);
    if (earlier) await reading;
    ending.throwIfAborted();
    batch(() => {
      earlier?.onReplayed();
      this.journal.value = journal;
      this.manifest.value = host.manifest;
      this.status.value = 'ready';
    });
    return host;
  }

  #watched(connection: Connection): Connection {
    return {
      ...connection,
      listTools: () => this.#awaited(() => connection.listTools()),
      callTool: async (tool, args, options) => {
        const reply = await this.#awaited(() => connection.callTool(tool, args, options));
        if (reply.type === 'reply') this.observer?.onResult(reply.structuredContent);
        this.journal.peek()?.note(tool, args, reply);
        return reply;
      },
    };
  }

  async #awaited<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    const request = { seconds: 0 };
    this.#unanswered.add(request);
    try {
      return await ask();
    } finally {
      this.#unanswered.delete(request);
      this.#noteWait();
    }
  }

  #noteWait(): void {
    this.waited.value = this.#unanswered.values().next().value?.seconds ?? 0;
  }

  #lose(failure: unknown): void {
    if (this.#ending.signal.aborted) return;
    this.end();
    batch(() => {
      this.failure.value = failure;
      this.waited.value = 0;
      if (this.server.isRemote) this.validation.adopt(this.opened.peek().work.text, undefined);
      this.status.value = this.status.peek() === 'ready' ? 'lost' : 'failed';
    });
  }

  /** If the server turns out to have changed, it is asked once more. So one that always says so starts no endless round. */
  async #validate(program: unknown): Promise<ValidateToolOutput | NoResult | undefined> {
    const answer = await this.#askValidate(program);
    return this.rediscovery.hasChanged && !(await this.rediscovery.relearn()) ? this.#askValidate(program) : answer;
  }

  async #askValidate(program: unknown): Promise<ValidateToolOutput | NoResult | undefined> {
    const host = await this.host();
    if (!host) return undefined;
    const language = this.languageOf(host);
    const context = readField(this.opened.peek().work.context);
    this.wire.typingTool = language.manifestEntry?.loop.validate;
    const answer = await language.validate(program, context.ok ? context.value : undefined);
    if (this.#ending.signal.aborted) return undefined;
    this.manifest.value = host.manifest;
    return answer.type === 'carrier-error' ? new NoResult(answer) : contentOf(answer);
  }
}

/** Reacts now, and whenever one of the causes changes. */
export function follow(causes: readonly ReadonlySignal<unknown>[], react: () => void): () => void {
  return effect(() => {
    for (const cause of causes) void cause.value;
    untracked(react);
  });
}

import { batch, computed, signal } from '@preact/signals';
import type { Answer } from '../../host/answers.ts';
import type { ApprovalRequest } from '../../host/gate.ts';
import type { Host } from '../../host/host.ts';
import type { RunSettings } from '../../host/run-request.ts';
import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL, type Mode } from '../../protocol/constants.ts';
import { canonicalJson, type JsonObject } from '../../protocol/json.ts';
import { secureHex } from '../../protocol/random.ts';
import { isRequestError, requestError } from '../../protocol/results.ts';
import type { TraceFetchResponse, ValidateToolOutput } from '../../protocol/wire.ts';
import { readProgram } from '../../text/program.ts';
import { readField, type Opened } from '../storage/work.ts';
import { NoResult } from './no-result.ts';
import { makingRoom, recordRun, type CallAnswer, type Errand } from './record-run.ts';
import { contentOf, hasStarted, resultOf, settingsOf, traceOf, type Intent, type Run } from './run.ts';
import type { PlaygroundSession } from './session.ts';

/** A request that the Host holds back until the user has answered. */
export interface Question {
  readonly request: ApprovalRequest;
  readonly intent?: Pick<Intent, 'context' | 'options'>;
  /** Whether an earlier attempt was refused for catalog drift. */
  readonly afterDrift: boolean;
  /** Whether the request may reach the server twice, with no idempotency key to make that harmless. */
  readonly mayRunTwice?: boolean;
  answer(approved: boolean): void;
}

const INVALID = 'fix the errors first';

const ID_REUSED = 'This Run ended with its Session. The server now uses its id for another Run.';
const WITHDRAWN = 'You had opened other work by then, so the Host did not send it again.';

/** Does all that may have effects, one thing at a time, and records the Runs. */
export class Runner {
  readonly question = signal<Question | undefined>(undefined);
  /** Why the last press of Run has come to nothing. */
  readonly blocked = signal<string | undefined>(undefined);
  /** The message of the error, if that is why. */
  readonly blockedBy = signal<string | undefined>(undefined);
  /** Whether a press of Run for the work on screen is still being seen to. */
  readonly isPressed = signal(false);
  readonly isRunning = computed(() => this.isPressed.value || this.#session.history.underWay.value !== undefined);
  /** Whether anything was done that ending the Session would lose. */
  readonly hasActed = signal(false);
  /** Whether something is being done that the engine may know of before the screen does. */
  readonly isBusy = signal(false);
  /** Whether the user has accepted, for this connection, that a Run with no key may happen twice. */
  readonly acceptsRepeats = signal(false);
  readonly #session: PlaygroundSession;
  #queue: Promise<unknown> = Promise.resolve();
  #errand: Errand | undefined;
  #withdrawals = 0;
  #fetches = 0;

  constructor(session: PlaygroundSession) {
    this.#session = session;
  }

  /** Puts the Host's request for approval to the user. */
  ask(request: ApprovalRequest): Promise<boolean> {
    const { intent, mayRunTwice } = this.#errand ?? {};
    const afterDrift = this.#session.history.underWay.peek()?.attempts.some(({ response }) => response) ?? false;
    return new Promise((resolve) => {
      const answer = (approved: boolean): void => {
        this.question.value = undefined;
        resolve(approved);
      };
      this.question.value = { request, intent, afterDrift, mayRunTwice, answer };
    });
  }

  /** Keeps back a Run that has not been sent yet. */
  withdraw(): void {
    this.#withdrawals++;
    this.isPressed.value = false;
    this.question.peek()?.answer(false);
  }

  /** Tells whether a press of Run with these options could run twice, so that the gate asks about any write. */
  mayRunTwice(options: Intent['options']): boolean {
    return !this.#addsKey() && this.#lacksKey(options);
  }

  /** Runs what the editor holds, through the Host's whole loop. */
  async runWork(): Promise<Run | undefined> {
    const { opened, server, status } = this.#session;
    if (server.isRemote && status.peek() !== 'ready') return this.#block('not connected');
    const pressed = opened.peek();
    return this.#run(() => this.#intentOfWork(pressed), pressed);
  }

  /** Runs a promoted program (II 7.4). */
  runRef(ref: string, input: unknown, mode: Mode, options: Intent['options'] = {}): Promise<Run | undefined> {
    const { program } = this.#session.history.byRef.get(ref) ?? {};
    return this.#run(() => ({ origin: 'ref', program, ref, input, mode, options }));
  }

  /** Calls any tool. An execute request goes through the Host's loop, and enters the history. */
  async call(tool: string, args: JsonObject = {}, source?: Intent['source']): Promise<CallAnswer> {
    const session = this.#session;
    const answer = await this.#inTurn(async (host) => {
      session.wire.expectByHand(tool);
      const loops = host.manifest.languages.map(({ loop }) => loop);
      if (loops.some(({ execute }) => execute === tool)) {
        const intent = { ...this.#intentOfCall(host, tool, args), source };
        const mayRunTwice = this.#lacksKey(intent.options);
        // Whoever writes the trace level none into a call by hand has vouched for the program.
        const send: Errand['send'] = (settings) => host.callTool(tool, args, { ...settings, verified: true });
        const { report } = await makingRoom(
          this.#session.history,
          this.#record(host, { intent, mayRunTwice, send, isWanted: () => true }),
        );
        return report.type === 'ran' ? { type: 'result' as const, value: { ...report.response } } : report;
      }
      const reply = await host.callTool(tool, args);
      const readers = [MANIFEST_TOOL, GUIDE_TOOL, CATALOG_TOOL, ...loops.flatMap((it) => [it.validate, it.trace])];
      if (reply.type === 'result' && !readers.includes(tool)) {
        this.hasActed.value = true;
        await Promise.all([
          session.observer?.afterCall(host, { tool, arguments: args }, reply.value),
          session.readCatalog(),
        ]);
      }
      return reply;
    });
    void session.rediscovery.catchUp();
    return answer ?? { type: 'carrier-error', message: `The ${session.party} is not connected.` };
  }

  /** Fetches a Run through the second door (II 6.6). One that never started has nothing there. */
  async fetch(run: Pick<Run, 'response' | 'language'>, level?: 'summary' | 'full'): Promise<Run['fetched']> {
    return contentOf(await this.#askForTrace(run, level));
  }

  /** Fetches the trace of a Run again, by hand. It says why, if it gets nothing to show. */
  async fetchTrace(run: Run, level: 'summary' | 'full'): Promise<string | undefined> {
    const turn = ++this.#fetches;
    const answer = await this.#askForTrace(run, level);
    if (turn !== this.#fetches) return undefined;
    if (answer?.type === 'carrier-error') return `The fetch got ${new NoResult(answer).words}. ${answer.message}`;
    const fetched = contentOf(answer);
    if (!fetched) return `The ${this.#session.party} is not connected, or no longer has this Run’s Language.`;
    const { history, manifest, rediscovery } = this.#session;
    // Under the retention `session`, a later Session may use the same id for another Run.
    const { retention } = manifest.peek()?.languages.find(({ name }) => name === run.language) ?? {};
    const isAnother = retention === 'session' && run.sentIn !== rediscovery.remoteSession() && !isRequestError(fetched);
    history.attach(run.number, isAnother ? requestError('not_found', ID_REUSED) : fetched);
    return undefined;
  }

  async #askForTrace(
    run: Pick<Run, 'response' | 'language'>,
    level?: 'summary' | 'full',
  ): Promise<Answer<TraceFetchResponse> | undefined> {
    const id = hasStarted(run) ? resultOf(run)?.run_id : undefined;
    const host = await this.#session.host();
    // A server that has been restarted may no longer have the Language.
    const isThere = host?.manifest.languages.some(({ name }) => name === (run.language ?? name));
    const language = isThere ? host?.language(run.language) : undefined;
    return id !== undefined && language?.declares('trace_fetch') ? language.fetchTrace(id, level) : undefined;
  }

  /** A second press while the first is under way does nothing. `intend` reads the request once the server is known. */
  async #run(intend: () => Intent | undefined, pressed?: Opened): Promise<Run | undefined> {
    if (this.isRunning.peek()) return undefined;
    const turn = this.#withdrawals;
    const isWanted = (): boolean => turn === this.#withdrawals;
    const { server } = this.#session;
    batch(() => {
      this.blocked.value = undefined;
      this.isPressed.value = true;
    });
    const ending = this.#inTurn(async (host) => ({ run: await this.#carryOut(host, intend, isWanted, pressed) }));
    const ended = await makingRoom(this.#session.history, ending, isWanted).finally(
      () => isWanted() && (this.isPressed.value = false),
    );
    if (!ended && isWanted()) this.#block(server.isRemote ? 'not connected' : 'the engine stopped');
    return ended?.run;
  }

  async #carryOut(
    host: Host,
    intend: () => Intent | undefined,
    isWanted: () => boolean,
    pressed?: Opened,
  ): Promise<Run | undefined> {
    const session = this.#session;
    const learn = (answer: ValidateToolOutput | NoResult | undefined): void => {
      const { text, context, language } = session.opened.peek().work;
      const isOnScreen = pressed?.work.text === text && pressed.work.context === context;
      if (isOnScreen && pressed.work.language === language) session.validation.adopt(text, answer);
    };
    const [meant, languages] = [session.language.peek()?.name, host.manifest.languages.length];
    const failure = session.server.isRemote && isWanted() ? await session.rediscovery.relearn() : undefined;
    if (!isWanted()) return undefined;
    if (failure) {
      learn(failure);
      return this.#block(`the server gave ${failure.words}`, failure.message);
    }
    // The only Language of a server may have been renamed. Among several, the program must not go to another unseen.
    if (session.language.peek()?.name !== meant && languages + host.manifest.languages.length > 2) {
      return this.#block(
        'the Language has gone',
        `The server no longer has ${meant}. Check the Language, and run again.`,
      );
    }
    const intent = intend();
    if (!intent) return undefined;

    const { program, ref } = intent;
    const request = { ...(ref === undefined ? { program } : { ref }), ...this.#settingsFor(intent) };
    let wasValidated = false;
    const send: Errand['send'] = ({ onEvent, gatesWrites }) =>
      session.languageOf(host).run({
        ...request,
        gatesWrites,
        onEvent(event) {
          if (event.type === 'validated' && !isWanted()) throw new Error(WITHDRAWN);
          if (event.type === 'validated') learn(event.validation);
          wasValidated ||= event.type === 'validated';
          onEvent?.(event);
        },
      });
    const mayRunTwice = this.mayRunTwice(intent.options);
    const { report, run } = await this.#record(host, { intent, mayRunTwice, send, isWanted });
    if (run?.state !== 'lost') void session.rediscovery.catchUp();
    if (run || !isWanted()) return run;

    if (report.type === 'request-error') return this.#block(`request error ${report.kind}`, report.message);
    if (report.type !== 'carrier-error') return this.#block(INVALID);
    const noResult = new NoResult(report);
    if (!wasValidated) learn(noResult);
    return this.#block(
      report.sessionEnded ? 'the Session has ended' : `validation got ${noResult.words}`,
      report.message,
    );
  }

  #record(host: Host, errand: Errand): ReturnType<typeof recordRun> {
    this.#errand = errand;
    return recordRun(this.#session, host, errand);
  }

  #intentOfWork({ work, origin: source }: Opened): Intent | undefined {
    const { locator = 'text-range', execution, name } = this.#session.language.peek() ?? {};
    const [program, input, context] = [readProgram(work.text, locator), readField(work.input), readField(work.context)];
    if (!program.ok) return this.#block(INVALID);
    if (!input.ok) return this.#block('the input is not JSON', input.problem);
    if (!context.ok) return this.#block('the context is not JSON', context.problem);
    const mode = execution === 'immediate' || execution === 'deploy' ? execution : work.mode;
    const values = { program: program.value, input: input.value, context: context.value };
    return { origin: 'editor', source, language: name, ...values, mode, options: work.options };
  }

  #settingsFor({ program, input, context, mode, options }: Intent): RunSettings {
    const wasTraced = (run: Run): boolean =>
      traceOf(run) !== undefined && canonicalJson(run.program) === canonicalJson(program);
    return {
      input,
      context,
      mode,
      testRun: options.test_run,
      traceLevel: options.trace_level,
      verified: options.trace_level === 'none' && this.#session.history.runs.peek().some(wasTraced), // no-untraced-first-run
      store: options.store,
      idempotencyKey: options.idempotency_key ?? (this.#addsKey() ? `run-${secureHex(24)}` : undefined),
      catalogVersion: options.expected_catalog_version,
    };
  }

  /** A browser repeats a request by itself if a connection in use breaks before any answer. A key makes that a replay. */
  #addsKey(): boolean {
    const session = this.#session;
    return session.server.isRemote === true && session.declares('execute.idempotency');
  }

  /** A page cannot stop the browser from repeating a request, so without a key it asks first. */
  #lacksKey({ idempotency_key: key, test_run }: Intent['options']): boolean {
    return this.#session.server.mayHearTwice === true && !key && !test_run && !this.acceptsRepeats.value;
  }

  /** Reads what a hand-written execute request is meant to do. */
  #intentOfCall(host: Host, tool: string, args: JsonObject): Intent {
    const owners = host.manifest.languages.filter(({ loop }) => loop.execute === tool);
    const programOf = (language?: string): unknown => args[host.language(language).programArgument('execute') ?? ''];
    const language = owners.find(({ name }) => programOf(name) !== undefined) ?? owners[0];
    const settings = settingsOf(args, language);
    const program = programOf(language?.name) ?? this.#session.history.byRef.get(settings.ref)?.program;
    return { origin: 'console', program, ...settings };
  }

  #block(reason: string, message?: string): undefined {
    batch(() => {
      this.#session.history.show(undefined);
      this.blockedBy.value = message;
      this.blocked.value = `Not run: ${reason}`;
    });
  }

  #inTurn<Result>(task: (host: Host) => Promise<Result>): Promise<Result | undefined> {
    const turn = this.#queue.then(async () => {
      const host = await this.#session.host();
      if (!host) return undefined;
      this.isBusy.value = true;
      return task(host).finally(() => (this.isBusy.value = false));
    });
    this.#queue = turn.catch(() => undefined);
    return turn;
  }
}

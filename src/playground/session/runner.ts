import { batch, signal } from '@preact/signals';
import { isRun, type Answer } from '../../host/answers.ts';
import type { ApprovalRequest } from '../../host/gate.ts';
import type { Host } from '../../host/host.ts';
import type { Denied, Invalid, RunReport } from '../../host/language-client.ts';
import type { RunEvent, RunSettings } from '../../host/run-request.ts';
import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL, type Mode } from '../../protocol/constants.ts';
import { canonicalJson, type JsonObject } from '../../protocol/json.ts';
import { secureHex } from '../../protocol/random.ts';
import { readProgram } from '../../text/program.ts';
import { runOptionsOf } from '../../text/share-link.ts';
import { readField } from '../storage/work.ts';
import { contentOf, hasStarted, resultOf, traceOf, type SentRequest, type Intent, type Run } from './run.ts';
import type { PlaygroundSession } from './session.ts';

export type CallAnswer = Answer<JsonObject> | Invalid | Denied;

/** A request that the Host holds back until the user has answered. */
export interface Question {
  readonly request: ApprovalRequest;
  readonly intent?: Pick<Intent, 'context' | 'options'>;
  /** Whether an earlier attempt was refused for catalog drift. */
  readonly afterDrift: boolean;
  answer(approved: boolean): void;
}

const INVALID = 'fix the errors first';

/** Ends the Host's loop for a program that has left the screen. */
class Withdrawn extends Error {}

/** Does all that may have effects, one thing at a time, and records the Runs. */
export class Runner {
  readonly question = signal<Question | undefined>(undefined);
  /** Why the last press of Run has come to nothing. */
  readonly blocked = signal<string | undefined>(undefined);
  /** The message of the request error, if that is why. */
  readonly blockedBy = signal<string | undefined>(undefined);
  readonly isRunning = signal(false);
  /** Whether anything was done that ending the Session would lose. */
  hasActed = false;
  readonly #session: PlaygroundSession;
  #queue: Promise<unknown> = Promise.resolve();
  #current: { intent: Intent; attempts: readonly SentRequest[] } | undefined;
  #withdrawals = 0;
  #fetches = 0;

  constructor(session: PlaygroundSession) {
    this.#session = session;
  }

  /** Puts the Host's request for approval to the user. */
  ask(request: ApprovalRequest): Promise<boolean> {
    const { intent, attempts = [] } = this.#current ?? {};
    return new Promise((resolve) => {
      const answer = (approved: boolean): void => {
        this.question.value = undefined;
        resolve(approved);
      };
      this.question.value = { request, intent, afterDrift: attempts.length > 0, answer };
    });
  }

  /** Keeps back a Run that has not been sent yet. One that has is recorded, and not put on show. */
  withdraw(): void {
    this.#withdrawals++;
    this.isRunning.value = false;
    this.question.peek()?.answer(false);
  }

  /** Runs what the editor holds, through the Host's whole loop. */
  async runWork(): Promise<Run | undefined> {
    const { opened, language, server, status } = this.#session;
    const { work, origin: source } = opened.peek();
    if (server.isRemote && status.peek() !== 'ready') return this.#block('not connected');
    // The locator says how to read the text, so a server with no recorded manifest must have answered first.
    if (!language.peek() && status.peek() === 'starting') await this.#session.host();
    const { locator = 'text-range', execution, name } = language.peek() ?? {};
    const [program, input, context] = [readProgram(work.text, locator), readField(work.input), readField(work.context)];
    if (!program.ok) return this.#block(INVALID);
    if (!input.ok) return this.#block('the input is not JSON', input.problem);
    if (!context.ok) return this.#block('the context is not JSON', context.problem);
    const mode = execution === 'immediate' || execution === 'deploy' ? execution : work.mode;
    const values = { program: program.value, input: input.value, context: context.value };
    return this.#run({ origin: 'editor', source, language: name, ...values, mode, options: work.options });
  }

  /** Runs a promoted program (II 7.4). */
  runRef(ref: string, input: unknown, mode: Mode, options: Intent['options'] = {}): Promise<Run | undefined> {
    const { program } = this.#session.history.byRef.get(ref) ?? {};
    return this.#run({ origin: 'ref', program, ref, input, mode, options });
  }

  /** Calls any tool. An execute request goes through the Host's loop, and enters the history. */
  async call(tool: string, args: JsonObject = {}, source?: Intent['source']): Promise<CallAnswer> {
    const session = this.#session;
    const answer = await this.#inTurn(async (host) => {
      session.wire.expectByHand(tool);
      const loops = host.manifest.languages.map(({ loop }) => loop);
      if (loops.some(({ execute }) => execute === tool)) {
        // Whoever writes the trace level none into a call by hand has vouched for the program.
        const send = (onEvent: RunSettings['onEvent']): Promise<CallAnswer> =>
          host.callTool(tool, args, { onEvent, verified: true });
        return (await this.#record(host, { ...this.#intentOf(host, tool, args), source }, send)).report;
      }
      const reply = await host.callTool(tool, args);
      const readers = [MANIFEST_TOOL, GUIDE_TOOL, CATALOG_TOOL, ...loops.flatMap((it) => [it.validate, it.trace])];
      if (reply.type === 'result' && !readers.includes(tool)) {
        this.hasActed = true;
        await Promise.all([
          session.observer?.afterCall(host, { tool, arguments: args }, reply.value),
          session.readCatalog(),
        ]);
      }
      return reply;
    });
    return answer ?? { type: 'carrier-error', message: `The ${session.party} is not connected.` };
  }

  /** Fetches a Run through the second door (II 6.6). One that never started has nothing there. */
  async fetch(run: Pick<Run, 'response' | 'language'>, level?: 'summary' | 'full'): Promise<Run['fetched']> {
    const id = hasStarted(run) ? resultOf(run)?.run_id : undefined;
    const language = (await this.#session.host())?.language(run.language);
    return id !== undefined && language?.declares('trace_fetch')
      ? contentOf(await language.fetchTrace(id, level))
      : undefined;
  }

  /** Fetches the trace of a Run again, by hand. */
  async fetchTrace(run: Run, level: 'summary' | 'full'): Promise<void> {
    const turn = ++this.#fetches;
    const fetched = await this.fetch(run, level);
    if (fetched && turn === this.#fetches) this.#session.history.attach(run.number, fetched);
  }

  /** A second press while the first is under way does nothing. */
  async #run(intent: Intent): Promise<Run | undefined> {
    if (this.isRunning.peek()) return undefined;
    const turn = this.#withdrawals;
    const isWanted = (): boolean => turn === this.#withdrawals;
    const { program, ref } = intent;
    const request = { ...(ref === undefined ? { program } : { ref }), ...this.#settingsFor(intent) };
    const send = (host: Host, record: (event: RunEvent) => void): Promise<RunReport> =>
      this.#session.languageOf(host).run({
        ...request,
        onEvent(event) {
          if (event.type === 'validated' && !isWanted()) throw new Withdrawn();
          record(event);
        },
      });

    this.isRunning.value = true;
    const ending = await this.#inTurn(async (host) =>
      isWanted() ? this.#record(host, intent, (record) => send(host, record), isWanted) : undefined,
    )
      .catch((error: unknown) => (error instanceof Withdrawn ? undefined : Promise.reject(error)))
      .finally(() => isWanted() && (this.isRunning.value = false));
    if (ending?.run || !isWanted()) return ending?.run;

    const { report } = ending ?? {};
    if (report?.type === 'invalid') return this.#block(INVALID);
    if (report?.type === 'request-error') return this.#block(`request error ${report.kind}`, report.message);
    if (report?.type === 'carrier-error') return this.#block('validation got no answer');
    return this.#block(this.#session.server.isRemote ? 'not connected' : 'the engine stopped');
  }

  /** Listens to the Host carry out one request, and enters it in the history unless it ended before the gate. */
  async #record<Report extends RunReport | CallAnswer>(
    host: Host,
    intent: Intent,
    send: (onEvent: (event: RunEvent) => void) => Promise<Report>,
    isWanted = (): boolean => true,
  ): Promise<{ report: Report; run?: Run }> {
    const { observer, history } = this.#session;
    const before = observer?.snapshot();
    const attempts: SentRequest[] = [];
    let gate: Run['gate'] = 'open';
    this.#current = { intent, attempts };
    const report = await send((event) => {
      if (event.type === 'gated') gate = event.approved ? 'approved' : 'denied';
      if (event.type === 'sent') attempts.push({ request: event.arguments });
      if (event.type === 'session-ended') attempts.pop();
      if (event.type === 'drifted') Object.assign(attempts.at(-1) ?? {}, { response: event.response });
    });
    const last = attempts.at(-1);
    if (!last && report.type !== 'denied') return { report };

    const stopped = whyStopped(report, last?.response !== undefined);
    if (last) last.response ??= responseOf(report);
    const facts = { ...intent, attempts, response: last?.response, before };
    const inline = resultOf(facts)?.trace;
    const [fetched] = await Promise.all([
      inline && intent.options.store !== false ? this.fetch(facts, inline.level) : undefined,
      hasStarted(facts) && observer?.read(host),
      (attempts.length > 1 || !this.#session.profile) && this.#session.readCatalog(),
    ]);
    this.hasActed = true;
    return batch(() => {
      const run = history.add({ ...facts, gate, stopped, fetched }, isWanted());
      observer?.onRun(run);
      return { report, run };
    });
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
      idempotencyKey: options.idempotency_key ?? this.#keyOfItsOwn(),
      catalogVersion: options.expected_catalog_version,
    };
  }

  /** A browser repeats a request by itself if a connection in use breaks before any answer. A key makes that a replay. */
  #keyOfItsOwn(): string | undefined {
    const session = this.#session;
    return session.server.isRemote && session.declares('execute.idempotency') ? `run-${secureHex(24)}` : undefined;
  }

  /** Reads what a hand-written execute request is meant to do. */
  #intentOf(host: Host, tool: string, args: JsonObject): Intent {
    const owners = host.manifest.languages.filter(({ loop }) => loop.execute === tool);
    const programOf = (language?: string): unknown => args[host.language(language).programArgument('execute') ?? ''];
    const { name: language, execution } = owners.find(({ name }) => programOf(name) !== undefined) ?? owners[0] ?? {};
    const ref = typeof args.program_ref === 'string' ? args.program_ref : undefined;
    return {
      origin: 'console',
      language,
      program: programOf(language) ?? this.#session.history.byRef.get(ref)?.program,
      ref,
      input: args.input,
      context: args.context,
      mode: (args.mode ?? execution) === 'deploy' ? 'deploy' : 'immediate',
      options: runOptionsOf(args),
    };
  }

  #block(reason: string, message?: string): undefined {
    batch(() => {
      this.#session.history.show(undefined);
      this.blockedBy.value = message;
      this.blocked.value = `Not run: ${reason}`;
    });
  }

  #inTurn<Result>(task: (host: Host) => Promise<Result>): Promise<Result | undefined> {
    const turn = this.#queue.then(() => this.#session.host()).then((host) => host && task(host));
    this.#queue = turn.catch(() => undefined);
    return turn;
  }
}

function responseOf(report: RunReport | CallAnswer): SentRequest['response'] {
  if (report.type === 'ran') return report.response;
  if (report.type === 'result') return isRun(report.value) ? report.value : undefined;
  return report.type === 'request-error' ? contentOf<never>(report) : undefined;
}

/** Says why the Host's loop ended short of a result. `drifted` tells that its last request met catalog drift. */
function whyStopped(report: RunReport | CallAnswer, drifted: boolean): string | undefined {
  if (report.type === 'invalid') return 'It is not valid against the new catalog.';
  return report.type === 'carrier-error' || (report.type === 'request-error' && drifted) ? report.message : undefined;
}

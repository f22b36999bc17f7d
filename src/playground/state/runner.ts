import { batch, signal } from '@preact/signals';
import { readJson } from '../../text/reader.ts';
import type { Answer } from '../../host/answers.ts';
import type { Host } from '../../host/host.ts';
import type { Denied, Runnable, RunSettings } from '../../host/language-client.ts';
import { canonicalJson, type JsonObject } from '../../protocol/json.ts';
import type { Work } from '../storage/work.ts';
import { executeTool, fetchStored, intentOf, recordEffects, recordRun, type Intent, type Records } from './recorder.ts';
import { readField, type RunOptions } from './run-options.ts';
import { traceOf, type Run } from './run.ts';

export type CallAnswer = Answer<JsonObject> | Denied;

interface Parts extends Records {
  readonly options: RunOptions;
}

const NO_ENGINE = { type: 'carrier-error', message: 'The engine is not running.' } as const;
const INVALID = 'fix the errors first';
const STOPPED = 'the engine stopped';

/** Does all that may change the building, one thing at a time. */
export class Runner {
  /** Why the last press of Run has come to nothing, for good or so far. */
  readonly blocked = signal<string | undefined>(undefined);
  readonly #parts: Parts;
  #queue: Promise<unknown> = Promise.resolve();
  #running = false;
  #fetches = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Runs what the editor holds, through the Host's whole loop. */
  async runWork({ text, input, mode }: Work): Promise<void> {
    const flow = readJson(text);
    const given = readField(input);
    if (!flow.ok) return this.#block(INVALID);
    if (!given.ok) return this.#block('the input is not JSON');
    await this.#run({ program: flow.value }, { origin: 'editor', program: flow.value, input: given.value, mode });
  }

  /** Runs a promoted flow (II 7.4). */
  runRef(ref: string, input: unknown, mode: Run['mode']): Promise<void> {
    const { program } = this.#parts.history.flowsByRef.get(ref) ?? {};
    return this.#run({ ref }, { origin: 'ref', program, ref, input, mode });
  }

  /** Calls any tool with these exact arguments. An execute request passes the gate, and enters the history. */
  async call(name: string, args: JsonObject = {}): Promise<CallAnswer> {
    const parts = this.#parts;
    const answer = await this.#inTurn(async (host) => {
      const send = (): Promise<CallAnswer> => host.callTool(name, args);
      if (name === executeTool(host)) return (await recordRun(parts, host, intentOf(args, parts.history), send)).report;
      const reply = await send();
      if (reply.type === 'result') await recordEffects(parts, host, { name, arguments: args, result: reply.value });
      return reply;
    });
    return answer ?? NO_ENGINE;
  }

  /** Fetches the trace of a Run again, by hand. */
  async fetchTrace(run: Run, level: 'summary' | 'full'): Promise<void> {
    const turn = ++this.#fetches;
    const fetched = await fetchStored(await this.#parts.engine.host(), run, level);
    if (fetched && turn === this.#fetches) this.#parts.history.attach(run.number, fetched);
  }

  /** A second press while the first is under way does nothing. */
  async #run(runnable: Runnable, facts: Omit<Intent, 'testRun'>): Promise<void> {
    if (this.#running) return;
    const { options, server, engine } = this.#parts;
    if (engine.status.peek() === 'starting') this.blocked.value = 'Runs once the engine starts';
    const intent = { ...facts, testRun: options.testRun.peek() };
    const request = { ...runnable, ...this.#settingsFor(intent) };
    this.#running = true;
    const { report = NO_ENGINE, recorded } =
      (await this.#inTurn((host) => recordRun(this.#parts, host, intent, () => host.language().run(request))).finally(
        () => (this.#running = false),
      )) ?? {};

    if (recorded) {
      if (report.type === 'ran' && options.heldToken.peek()) options.heldToken.value = server.catalogVersion.peek();
    } else if (report.type === 'request-error') {
      this.#block(`request error ${report.kind}`);
    } else {
      this.#block(report.type === 'invalid' ? INVALID : STOPPED);
    }
  }

  #settingsFor({ program, input, mode, testRun }: Intent): RunSettings {
    const { options, history } = this.#parts;
    const traceLevel = options.traceLevel.peek();
    const wasTraced = (run: Run): boolean =>
      traceOf(run) !== undefined && canonicalJson(run.program) === canonicalJson(program);
    return {
      input,
      mode,
      testRun,
      traceLevel,
      verified: traceLevel === 'none' && history.runs.peek().some(wasTraced), // no-untraced-first-run
      store: options.store.peek(),
      idempotencyKey: options.idempotencyKey.peek() || undefined,
      catalogVersion: options.heldToken.peek(),
    };
  }

  #block(reason: string): void {
    batch(() => {
      this.#parts.history.show(undefined);
      this.blocked.value = `Not run: ${reason}`;
    });
  }

  #inTurn<Result>(task: (host: Host) => Promise<Result>): Promise<Result | undefined> {
    const turn = this.#queue.then(() => this.#parts.engine.host()).then((host) => host && task(host));
    this.#queue = turn.catch(() => undefined);
    return turn;
  }
}

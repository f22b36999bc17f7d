import { batch, signal } from '@preact/signals';
import { readJson } from '../../authoring/reader.ts';
import { isPromotedFlow, isWorldAdvance, type Firing } from '../../engines/harborview/grammar/wire.ts';
import { isRun, type Answer } from '../../host/answers.ts';
import type { Host } from '../../host/host.ts';
import type { Denied, RunReport, Runnable } from '../../host/language-client.ts';
import { canonicalJson, isObject, type JsonObject } from '../../protocol/json.ts';
import { isRequestError } from '../../protocol/results.ts';
import type { Work } from '../storage/work.ts';
import { contentOf, type Engine, type ToolCall } from './engine.ts';
import type { Gate } from './gate.ts';
import { MOST_RUNS, type History } from './history.ts';
import { readField, type RunOptions } from './run-options.ts';
import { hasStarted, resultOf, traceOf, type Attempt, type Run } from './run.ts';
import type { ServerView } from './server-view.ts';

export type CallAnswer = Answer<JsonObject> | Denied;

/** What is known of a Run before anything is sent. */
type Intent = Pick<Run, 'origin' | 'program' | 'input' | 'ref' | 'mode' | 'testRun'>;

interface Parts {
  readonly engine: Engine;
  readonly gate: Gate;
  readonly server: ServerView;
  readonly history: History;
  readonly options: RunOptions;
}

const NO_ENGINE = { type: 'carrier-error', message: 'The engine is not running.' } as const;

/** Does all that may change the building, one thing at a time, and brings the history and the view up to date. */
export class Runner {
  readonly busy = signal(false);
  /** Why the last press of Run sent nothing. */
  readonly blocked = signal<string | undefined>(undefined);
  readonly #parts: Parts;
  #queue: Promise<unknown> = Promise.resolve();
  #fetches = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Runs what the editor holds, through the Host's whole loop. */
  async runWork({ text, input, mode }: Work): Promise<void> {
    const flow = readJson(text);
    const given = readField(input);
    if (!flow.ok) return this.#block('fix the errors first');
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
    const answer = await this.#inTurn(async (host) => {
      const send = (): Promise<CallAnswer> => host.callTool(name, args);
      if (name === executeTool(host)) return this.#record(host, this.#intentOf(args), send);
      const reply = await send();
      if (reply.type === 'result') await this.#absorb(host, name, args, reply.value);
      return reply;
    });
    return answer ?? NO_ENGINE;
  }

  /** Fetches a Run through the second door (II 6.6). */
  async fetchTrace(run: Run, level: 'summary' | 'full'): Promise<void> {
    const turn = ++this.#fetches;
    const fetched = await fetchStored(await this.#parts.engine.host(), run, level);
    if (fetched && turn === this.#fetches) this.#parts.history.attach(run.number, fetched);
  }

  async #run(runnable: Runnable, facts: Omit<Intent, 'testRun'>): Promise<void> {
    if (this.busy.peek()) return;
    const { options, history, server } = this.#parts;
    const intent = { ...facts, testRun: options.testRun.peek() };
    const identity = canonicalJson(intent.program);
    const settings = {
      input: intent.input,
      mode: intent.mode,
      testRun: intent.testRun,
      traceLevel: options.traceLevel.peek(),
      verified: history.runs.peek().some((run) => traceOf(run) && canonicalJson(run.program) === identity),
      store: options.store.peek(),
      idempotencyKey: options.idempotencyKey.peek() || undefined,
      catalogVersion: options.heldToken.peek(),
    };
    this.busy.value = true;
    try {
      const report = await this.#inTurn((host) =>
        this.#record(host, intent, () => host.language().run({ ...runnable, ...settings })),
      );
      if (!report) this.#block('the engine is not running');
      if (report?.type === 'ran' && options.heldToken.peek()) options.heldToken.value = server.catalogVersion.peek();
    } finally {
      this.busy.value = false;
    }
  }

  /** Makes a Run of whatever the Host does for one request. */
  async #record<Report extends RunReport | CallAnswer>(
    host: Host,
    intent: Intent,
    send: () => Promise<Report>,
  ): Promise<Report> {
    const { engine, gate, server, history } = this.#parts;
    const session = engine.sessions.peek();
    const before = server.world.peek();
    const [lastCall, approvals] = [engine.calls.peek().at(-1)?.number ?? 0, gate.approvals];
    const report = await send();

    const sent = engine.calls.peek().filter(({ number, name }) => number > lastCall && name === executeTool(host));
    const attempts = sent.flatMap(toAttempt);
    if (attempts.length === 0 && report.type !== 'denied') {
      this.#block(report.type === 'invalid' ? 'fix the errors first' : 'message' in report ? report.message : '');
      return report;
    }
    const { request, response } = attempts.at(-1) ?? {};
    const wantsTrace = request?.store !== false && request?.trace_level !== 'none';
    const level = resultOf({ response })?.trace?.level;
    const started = hasStarted({ response });
    const [fetched] = await Promise.all([
      wantsTrace ? fetchStored(host, { response }, level) : undefined,
      started && server.readWorld(),
    ]);
    if (session !== engine.sessions.peek()) return report;
    batch(() => {
      this.blocked.value = undefined;
      history.add({
        ...intent,
        gate: report.type === 'denied' ? 'denied' : gate.approvals > approvals ? 'approved' : 'open',
        withheld: report.type === 'invalid' ? 'The flow is not valid against the new catalog.' : undefined,
        attempts,
        response,
        fetched,
        before,
      });
    });
    return report;
  }

  /** Takes in the answer of one of Harborview's own tools. */
  async #absorb(host: Host, name: string, args: JsonObject, result: JsonObject): Promise<void> {
    const { server, history } = this.#parts;
    if (name === 'promote_flow' && isPromotedFlow(result)) {
      history.flowsByRef.set(result.ref, { program: args.flow });
      await server.readCatalog();
    }
    if (name === 'world_advance' && isWorldAdvance(result)) {
      const before = server.world.peek();
      const firings = Promise.all(result.fired.slice(-MOST_RUNS).map((firing) => this.#runOf(host, firing)));
      const [runs] = await Promise.all([firings, server.readWorld(), 'remove_device' in args && server.readCatalog()]);
      batch(() => {
        if (runs.length > 0) this.blocked.value = undefined;
        for (const run of runs) history.add({ ...run, before });
      });
    }
  }

  async #runOf(host: Host, firing: Firing): Promise<Omit<Run, 'number' | 'before'>> {
    const { program, input } = this.#parts.history.flowsByRef.get(firing.ref) ?? {};
    const { diagnostics, ...rest } = firing;
    const response = diagnostics ? { ...rest, diagnostics: [...diagnostics] } : rest;
    const fetched = await fetchStored(host, { response });
    return {
      origin: 'firing',
      program,
      input,
      ref: firing.ref,
      mode: 'immediate',
      testRun: false,
      gate: 'open',
      attempts: [],
      response,
      fetched,
    };
  }

  #intentOf({ flow, program_ref, input, mode, test_run }: JsonObject): Intent {
    const ref = typeof program_ref === 'string' ? program_ref : undefined;
    const program = flow ?? this.#parts.history.flowsByRef.get(ref)?.program;
    return {
      origin: 'console',
      program,
      ref,
      input,
      mode: mode === 'deploy' ? mode : 'immediate',
      testRun: test_run === true,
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

function executeTool(host: Host): string | undefined {
  return host.language().manifestEntry?.loop.execute;
}

function toAttempt({ arguments: request, result: response }: ToolCall): Attempt[] {
  return isRun(response) || (isObject(response) && isRequestError(response)) ? [{ request, response }] : [];
}

async function fetchStored(
  host: Host | undefined,
  run: Pick<Run, 'response'>,
  level?: 'summary' | 'full',
): Promise<Run['fetched']> {
  const id = hasStarted(run) ? resultOf(run)?.run_id : undefined;
  return id === undefined ? undefined : contentOf(await host?.language().fetchTrace(id, level));
}

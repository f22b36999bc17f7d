import { batch, signal } from '@preact/signals';
import type { Answer } from '../../host/answers.ts';
import type { Connection } from '../../host/connection.ts';
import type { Approver } from '../../host/gate.ts';
import { openHost, type Host } from '../../host/host.ts';
import { openConnection } from '../../mcp/client.ts';
import { tapPort, type TextPort } from '../../mcp/port.ts';
import { isObject, type JsonObject } from '../../protocol/json.ts';
import { isRequestError } from '../../protocol/results.ts';
import type { RequestError } from '../../protocol/wire.ts';
import { RELOAD, type Notices } from './notices.ts';
import { TYPING_TOOL, WireLog, type WireTap } from './wire-log.ts';

/** Starts an engine. It calls `onCrash` if the engine cannot start, or dies. */
export type Launch = (onCrash: () => void) => TextPort;

/** A tool call that was answered, whoever made it. */
export interface ToolCall {
  /** Rises with each call, across Sessions too. */
  readonly number: number;
  readonly name: string;
  readonly arguments: JsonObject;
  readonly isError: boolean;
  /** The `structuredContent`. */
  readonly result: unknown;
}

const MOST_CALLS = 300;
const MOST_AUTOMATIC_RESTARTS = 3;

/** An engine that has left a request unanswered for this many seconds is taken for dead. */
const PATIENCE_SECONDS = 5;

const RESTARTED =
  'The engine stopped and has been restarted. Your flow is untouched; the building is back at its start.';
const DOWN =
  'The engine is not running, so nothing can be checked or run. Your flow is untouched, and you can go on editing.';

/** Gives the `structuredContent` of an answer. A carrier error has none. */
export function contentOf<Value>(answer: Answer<Value> | undefined): Value | RequestError | undefined {
  if (answer?.type === 'result') return answer.value;
  return answer?.type === 'request-error' && isObject(answer.value) && isRequestError(answer.value)
    ? answer.value
    : undefined;
}

/** The Session with the engine: it opens one, watches over it, and opens another after a crash or a reset. */
export class Engine {
  readonly status = signal<'starting' | 'ready' | 'down'>('starting');
  /** Counts the Sessions that have begun. All that was learnt in one is void in the next. */
  readonly sessions = signal(0);
  /** The latest calls of this Session, oldest first. Of several validations in a row, the last stands for all. */
  readonly calls = signal<readonly ToolCall[]>([]);
  readonly wire = new WireLog();

  readonly #launch: Launch;
  readonly #approve: Approver;
  readonly #notices: Notices;
  #host: Promise<Host | undefined> = Promise.resolve(undefined);
  #end: (() => void) | undefined;
  #crashes = 0;
  #callCount = 0;

  constructor(launch: Launch, approve: Approver, notices: Notices) {
    this.#launch = launch;
    this.#approve = approve;
    this.#notices = notices;
  }

  /** Waits for the Host of the current Session. There is none while the engine is down. */
  host(): Promise<Host | undefined> {
    return this.#host;
  }

  /** Ends the Session, if there is one, and opens another with a freshly booted building. */
  restart(): void {
    this.#crashes = 0;
    this.#notices.dismiss(DOWN);
    this.#open();
  }

  stop(): void {
    this.#end?.();
  }

  /** Does a task in a Session of its own, which nothing else sees. Its building is thrown away, so all is approved. */
  async inSpareSession<Result>(task: (host: Host) => Promise<Result>): Promise<Result> {
    const port = this.#launch(() => port.close());
    try {
      return await task(await openHost(await openConnection(port), { approve: () => true }));
    } finally {
      port.close();
    }
  }

  #open(): void {
    this.stop();
    let ended = false;
    const crash = (): void => void (ended || this.#recover());
    const tap = this.wire.tap();
    const port = tapPort(this.#launch(crash), (direction, text) => tap[direction](text));
    const watchdog = this.#watch(tap, crash);
    this.#end = () => {
      ended = true;
      clearInterval(watchdog);
      port.close();
    };
    this.#host = this.#connect(port).then(
      (host) => {
        if (!ended) this.status.value = 'ready';
        return host;
      },
      () => void crash(),
    );
    batch(() => {
      this.status.value = 'starting';
      this.calls.value = [];
      this.sessions.value++;
    });
  }

  async #connect(port: TextPort): Promise<Host> {
    const connection = await openConnection(port);
    const callTool: Connection['callTool'] = async (name, args) => {
      const reply = await connection.callTool(name, args);
      if (reply.type === 'reply')
        this.#log({ name, arguments: args, isError: reply.isError, result: reply.structuredContent });
      return reply;
    };
    return openHost({ ...connection, callTool }, { approve: this.#approve });
  }

  #log(call: Omit<ToolCall, 'number'>): void {
    const earlier = this.calls.peek();
    const supersedes = call.name === TYPING_TOOL && earlier.at(-1)?.name === TYPING_TOOL;
    const kept = supersedes ? earlier.slice(0, -1) : earlier.slice(1 - MOST_CALLS);
    this.calls.value = [...kept, { ...call, number: ++this.#callCount }];
  }

  /** A worker that hangs or closes itself raises no event. Counting ticks, not time, forgives a sleeping laptop. */
  #watch(tap: WireTap, crash: () => void): ReturnType<typeof setInterval> {
    let awaited: number | undefined;
    let seconds = 0;
    return setInterval(() => {
      const oldest = this.status.peek() === 'ready' ? tap.oldestUnanswered() : undefined;
      seconds = oldest !== undefined && oldest === awaited ? seconds + 1 : 1;
      awaited = oldest;
      if (seconds >= PATIENCE_SECONDS) crash();
    }, 1000);
  }

  #recover(): void {
    if (this.status.peek() === 'ready' && ++this.#crashes <= MOST_AUTOMATIC_RESTARTS) {
      this.#notices.show(RESTARTED);
      return this.#open();
    }
    this.stop();
    this.#host = Promise.resolve(undefined);
    this.status.value = 'down';
    this.#notices.dismiss(RESTARTED);
    this.#notices.show(DOWN, { label: 'Restart the engine', perform: () => this.restart() }, RELOAD);
  }
}

import { portPair } from '../../mcp/index.ts';
import { isObject, type JsonObject } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { messageOf } from '../../protocol/wording.ts';
import { parseMessage, type LoggedExchange } from '../rules/log.ts';
import type { Check } from '../rules/method.ts';
import type { RuleVerdict } from '../rules/verdict.ts';
import { skipUnless } from '../skip.ts';
import { UnreachableError } from '../survey.ts';
import type { ConnectedHost, HostTarget } from '../targets.ts';
import { attempt } from '../tester.ts';
import { verdictOf, type Observation, type Spot } from './probe.ts';
import {
  LANGUAGE,
  operationOf,
  scriptedServer,
  TOOLS,
  type ScriptedOperation,
  type Script,
} from './scripted-server.ts';

/** A check that connects a Host to scripted servers, and plays the Model and the approver. */
export interface ClientProbe extends Check {
  run(stage: Stage): Promise<Observation>;
}

/** An exchange as a scripted server saw it. */
export interface Heard extends LoggedExchange {
  readonly request: JsonObject;
  readonly response: JsonObject;
}

/** Something that a Host said off the wire, and the place in it that a probe looked at. */
export interface HostOutput {
  readonly to: 'Model' | 'approver';
  readonly value: unknown;
  readonly pointer: string;
}

/** One call of the Model, and what the Host did about it. */
export interface Turn {
  readonly tool: string;
  readonly args: JsonObject;
  readonly exchanges: Heard[];
  /** Each answer of the approver, and after how many of those exchanges it was asked for. */
  readonly answers: { readonly after: number; readonly approved: boolean }[];
}

/** How long a Host gets to answer the ping that follows a notification. */
const PING_MS = 2000;

export function argumentsOf({ request }: Heard): JsonObject {
  const args = valueAt(request, '/params/arguments');
  return isObject(args) ? args : {};
}

/** A Host, connected to one scripted server. All that is done to it is a Model's tool call, or an approver's answer. */
export class Scene {
  host: ConnectedHost | undefined;
  /** Why the Host would not connect, or why a call of the Model got no result. */
  stopped: string | undefined;
  /** Set where a Host may rightly have nothing to do with the server. */
  mayStop = false;
  /** Gives the approver's answer. */
  approves: () => boolean = () => true;
  /** What the Host showed its approver. */
  readonly asked: unknown[] = [];
  readonly heard: Heard[] = [];
  readonly turns: Turn[] = [];
  /** Sends a notification, and waits until the Host has had it. */
  notify: (method: string) => Promise<LoggedExchange> = () => Promise.reject(new Error('The scene has no port.'));

  /** Notes that the Host has thrown or ended. One that cannot be tested at all ends the run. */
  readonly noteStop = (error: unknown): undefined => {
    if (error instanceof UnreachableError) throw error;
    this.stopped ??= messageOf(error);
  };

  /** Makes one call as the Model, and gives what the Host would give the Model. */
  async call(operation: ScriptedOperation, args: JsonObject = {}): Promise<unknown> {
    const named = operation === 'learn' || operation === 'lookup' ? { language: LANGUAGE, ...args } : args;
    this.turns.push({ tool: TOOLS[operation], args: named, exchanges: [], answers: [] });
    try {
      return await this.host?.dispatch(TOOLS[operation], named);
    } catch (error) {
      return this.noteStop(error);
    }
  }

  /** Validates a program and asks for its Run. A Host may rely on that validation, or make its own. */
  async run(script = 'do it', more: JsonObject = {}): Promise<unknown> {
    await this.call('validate', { script });
    return this.call('execute', { script, ...more });
  }

  /** Reads the entry of a promoted program, and asks for its Run. */
  async runRef(id: string): Promise<unknown> {
    await this.call('lookup', { verb: 'get', id });
    return this.call('execute', { program_ref: id });
  }

  /** Gives what the server heard while the Model did something. */
  async during(act: () => Promise<unknown>): Promise<Heard[]> {
    const start = this.heard.length;
    await act();
    return this.heard.slice(start);
  }

  calls(operation: ScriptedOperation, among: readonly Heard[] = this.heard): Heard[] {
    return among.filter(({ request }) => operationOf(request) === operation);
  }

  /** Points into the first answer to a method such as `initialize`, if the Host asked for one. */
  opening(method: string, pointer: string): Spot[] {
    const exchange = this.heard.find(({ request }) => request.method === method);
    return exchange ? [{ exchange, side: 'response', pointer }] : [];
  }

  /** The latest call of an operation. Without one, the probe has nothing to judge. */
  last(operation: ScriptedOperation): { exchange: Heard; args: JsonObject } {
    const exchange = this.calls(operation).at(-1);
    skipUnless(exchange, `The Host sent no ${operation} request. ${this.stopped ?? ''}`.trim());
    return { exchange, args: argumentsOf(exchange) };
  }
}

/** Where one probe connects its Host to as many scripted servers as it needs. All of them write to one log. */
export class Stage {
  readonly log: LoggedExchange[] = [];
  readonly told: HostOutput[] = [];
  readonly target: HostTarget;
  readonly scenes: Scene[] = [];

  constructor(target: HostTarget) {
    this.target = target;
  }

  /** Starts a server and connects the Host to it. The Model begins by reading the manifest. */
  async open(script: Script = {}, { approves = true, mayStop = false } = {}): Promise<Scene> {
    const scene = new Scene();
    scene.approves = () => approves;
    scene.mayStop = mayStop;
    const session = this.scenes.push(scene);
    const [port, own] = portPair();
    const answer = scriptedServer(script);
    let onAnswer: (isHeard: boolean) => void = () => undefined;
    own.listen((text) => {
      const request = parseMessage(text);
      if (typeof request === 'string' || request.id === undefined) return;
      if (request.method === undefined) return onAnswer('result' in request);
      const exchange = { request, response: answer(request), session };
      scene.heard.push(exchange);
      scene.turns.at(-1)?.exchanges.push(exchange);
      this.log.push(exchange);
      own.send(JSON.stringify(exchange.response));
    });
    scene.notify = async (method) => {
      const exchange = { response: { jsonrpc: '2.0', method }, session };
      this.log.push(exchange);
      own.send(JSON.stringify(exchange.response));
      // Messages arrive in order, so the answer to a ping shows that the notification has.
      let timer: ReturnType<typeof setTimeout> | undefined;
      const isHeard = await new Promise<boolean>((resolve) => {
        onAnswer = resolve;
        timer = setTimeout(resolve, PING_MS, false);
        own.send(JSON.stringify({ jsonrpc: '2.0', id: 'after', method: 'ping' }));
      });
      clearTimeout(timer);
      skipUnless(isHeard, 'The Host answered no ping from the Server, so it may not receive notifications at all.');
      return exchange;
    };
    scene.host = await this.target
      .connect(port, (shown) => {
        scene.asked.push(shown);
        const [turn, approved] = [scene.turns.at(-1), scene.approves()];
        turn?.answers.push({ after: turn.exchanges.length, approved });
        return approved;
      })
      .catch(scene.noteStop);
    await scene.call('discover');
    return scene;
  }

  /** Why the Host stopped, if it did so where it should have gone on. */
  get stopped(): string | undefined {
    return this.scenes.find(({ stopped, mayStop }) => stopped !== undefined && !mayStop)?.stopped;
  }

  async close(): Promise<void> {
    await Promise.all(this.scenes.map(({ host }) => host?.close()));
  }
}

/** Tries a probe on a Host. The marks of the verdict point into the log. */
export async function runClientProbe(
  probe: Pick<ClientProbe, 'run'>,
  host: HostTarget,
): Promise<{
  log: readonly LoggedExchange[];
  told: readonly HostOutput[];
  turns: readonly Turn[];
  verdict: RuleVerdict;
  stopped?: string;
}> {
  const stage = new Stage(host);
  const tried = await attempt(host.name, async () => {
    const seen = await probe.run(stage).finally(() => stage.close());
    // A Host that has crashed sends nothing, which is not the same as keeping a rule.
    const { stopped } = stage;
    skipUnless(seen.status === 'failed' || stopped === undefined, `The Host stopped during the probe. ${stopped}`);
    return seen;
  });
  return {
    log: stage.log,
    told: stage.told,
    turns: stage.scenes.flatMap(({ turns }) => turns),
    stopped: stage.stopped,
    verdict: verdictOf(tried, (exchange) => stage.log.indexOf(exchange)),
  };
}
